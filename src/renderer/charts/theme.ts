import { color } from 'echarts/core';
import { computed } from 'vue';
import { formatNumber } from '../../domain/words.ts';
import { isDark, palette } from '../theme.ts';

// The series are Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
const LIGHT_SERIES = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const DARK_SERIES = ['#56b4e9', '#e69f00', '#2fc296', '#e09cc2', '#f0e442', '#f07f33'];

export const chartColours = computed(() => ({
  ...palette.value,
  series: isDark.value ? DARK_SERIES : LIGHT_SERIES,
  axis: isDark.value ? '#59616b' : '#b4bbc4',
  grid: isDark.value ? '#29313a' : '#eceef1',
  /** An empty cell among yellows and browns, in which a dark one would pass for the highest. */
  blank: isDark.value ? '#8a939e' : '#eceef1',
}));

/** The ends of a scale from a tint of the first colour to all of it. They are solid, since a legend draws translucent ones over grey. */
export function shadesFrom(tint: number): string[] {
  const { surface, series } = chartColours.value;
  return [color.lerp(tint, [surface, series[0]]), series[0]];
}

export const chartTheme = computed(() => {
  const { series, text, muted, axis, grid, surface } = chartColours.value;
  const anyAxis = {
    axisLine: { lineStyle: { color: axis } },
    axisTick: { lineStyle: { color: axis } },
    axisLabel: { color: muted, hideOverlap: true },
    nameTextStyle: { color: muted },
    splitLine: { lineStyle: { color: grid } },
  };
  const numberAxis = { ...anyAxis, axisLabel: { ...anyAxis.axisLabel, formatter: formatNumber } };
  const dates = { year: '{MMM} {yyyy}', month: '{MMM} {yyyy}', day: '{d} {MMM}', hour: '' };
  return {
    color: series,
    backgroundColor: 'transparent',
    textStyle: { color: text, fontFamily: 'system-ui, sans-serif' },
    title: { textStyle: { color: text }, subtextStyle: { color: muted } },
    legend: { textStyle: { color: text }, pageTextStyle: { color: muted } },
    visualMap: { textStyle: { color: muted } },
    dataZoom: { textStyle: { color: muted }, borderColor: axis },
    tooltip: { backgroundColor: surface, borderColor: axis, textStyle: { color: text, fontSize: 13 } },
    categoryAxis: anyAxis,
    timeAxis: { ...anyAxis, axisLabel: { ...anyAxis.axisLabel, formatter: dates } },
    valueAxis: numberAxis,
    logAxis: numberAxis,
  };
});
