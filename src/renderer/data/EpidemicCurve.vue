<script setup lang="ts">
import type { BarSeriesOption, EChartsOption, ScatterSeriesOption } from 'echarts';
import { computed } from 'vue';
import { formatDay, MILLISECONDS_PER_DAY, type Day } from '../../domain/day.ts';
import type { Alert } from '../../domain/decisions.ts';
import { RATE_BASE } from '../../domain/place.ts';
import { isMeasurement, REPAIR_TITLES } from '../../domain/signal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import type { SeriesOverview } from '../../domain/views.ts';
import { counted, formatNumber } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';
import { dayAt, timeOf } from '../charts/time.ts';
import { describePeriod } from '../words.ts';
import type { Curve } from './curve.ts';

const {
  overview,
  curve,
  rates,
  height,
  markedDay = undefined,
  alerts = [],
} = defineProps<{
  overview: SeriesOverview;
  curve: Curve;
  rates?: boolean;
  height: number;
  /** A day to point out with a line. */
  markedDay?: Day;
  alerts?: Alert[];
}>();

const MOST_MARKERS = 30;
const unit = computed(() => {
  const { signal, step } = overview;
  const base = rates ? ` per ${formatNumber(RATE_BASE)} people` : '';
  if (isMeasurement(signal)) return `Mean ${signal.name} (${signal.unit})`;
  if (signal.kind !== 'level') return `New ${signal.name}${base} each ${step}`;
  return overview.averaged && curve.placeCount > 1 ? `Mean ${signal.name}` : signal.name;
});

const periodOf = (day: Day) => overview.days.findIndex((lastDay) => lastDay >= day);
const endOf = (period: number) => timeOf(overview.days[period]);
const repairsByPeriod = computed(() => Map.groupBy(curve.repairs, (repair) => periodOf(repair.day)));
const alertsByPeriod = computed(() => new Map(alerts.map((alert) => [periodOf(alert.day), alert])));

function tooltipOf(period: number): string {
  const { values, knownPlaces, placeCount } = curve;

  const repairs = repairsByPeriod.value.get(period) ?? [];
  const alert = alertsByPeriod.value.get(period);
  const known = !Number.isNaN(values[period]);
  return [
    describePeriod(overview.days[period], overview.step),
    known ? `${unit.value}: ${formatNumber(values[period])}` : 'Unknown, which is not the same as zero',
    known && placeCount > 1 && `From ${formatNumber(knownPlaces[period])} of ${counted(placeCount, 'place')}`,
    alert &&
      `Alert: ${formatNumber(alert.observed)} against a recent mean of ${formatNumber(alert.expected)}`,
    repairs.length === 1 && `Repair${repairs[0].applied ? '' : ' (off)'}: ${REPAIR_TITLES[repairs[0].kind]}`,
    repairs.length > 1 && counted(repairs.length, 'repair'),
  ]
    .filter(Boolean)
    .join('\n');
}

/** Bars of the periods for which `heightOf` gives a number. */
function bars(name: string, heightOf: (period: number) => number | false, style: BarSeriesOption) {
  const data = Array.from(overview.days, (_, period) => {
    const value = heightOf(period);
    return [endOf(period), value === false ? NaN : value];
  });
  if (data.every(([, value]) => Number.isNaN(value))) return [];
  const shape = { barGap: '-100%', barCategoryGap: data.length > 150 ? '0%' : '12%', barMaxWidth: 60 };
  return [{ type: 'bar', name, data, emphasis: { disabled: true }, ...shape, ...style } as const];
}

/** One band for each stretch of unknown periods, as wide as their bars would be. */
function gapBands() {
  const half = (STEP_DAYS[overview.step] * MILLISECONDS_PER_DAY) / 2;
  const bands: [{ xAxis: number }, { xAxis: number }][] = [];
  curve.values.forEach((value, period) => {
    if (!Number.isNaN(value)) return;
    const end = { xAxis: endOf(period) + half };
    if (Number.isNaN(curve.values[period - 1])) bands[bands.length - 1][1] = end;
    else bands.push([{ xAxis: endOf(period) - half }, end]);
  });
  return bands;
}

const option = computed((): EChartsOption => {
  const { series, axis, text, surface } = chartColours.value;
  const { values, knownPlaces, placeCount } = curve;
  const whole = (period: number) => knownPlaces[period] === placeCount;
  // Among many places nearly every period has a repair, and marking them all would say nothing.
  const crowded = placeCount > 1 && repairsByPeriod.value.size > MOST_MARKERS;
  const markers = (name: string, applied: boolean): ScatterSeriesOption => {
    const data = (crowded ? [] : [...repairsByPeriod.value])
      .filter(([period, repairs]) => period >= 0 && repairs.some((repair) => repair.applied) === applied)
      .map(([period]) => [endOf(period), Math.max(0, values[period] || 0)]);
    const [color, borderColor] = applied ? [series[1], surface] : [surface, series[1]];
    return {
      type: 'scatter',
      name: data.length > 0 ? name : undefined,
      data,
      symbol: 'diamond',
      symbolSize: data.length > MOST_MARKERS ? 7 : 12,
      itemStyle: { color, borderColor, borderWidth: 1.5, opacity: 1 },
    };
  };
  const gaps = gapBands();
  const gapStyle = { color: axis, opacity: 0.35 };
  const marked = markedDay === undefined ? -1 : periodOf(markedDay);
  return {
    grid: {
      left: 4,
      right: 16,
      top: 36,
      bottom: 28,
      outerBoundsMode: 'same',
      outerBoundsContain: 'axisLabel',
    },
    legend: { bottom: 0, itemWidth: 12, itemHeight: 12, selectedMode: false },
    tooltip: {
      trigger: 'axis',
      formatter: (points) => {
        const [time] = [points].flat()[0].value as number[];
        return tooltipOf(periodOf(dayAt(time)));
      },
    },
    xAxis: { type: 'time' },
    yAxis: {
      type: 'value',
      name: unit.value,
      nameTextStyle: { align: 'left' },
      splitNumber: height < 250 ? 3 : 5,
    },
    series: [
      ...bars(placeCount > 1 ? 'Every place known' : 'Known', (period) => whole(period) && values[period], {
        itemStyle: { color: series[0] },
      }),
      ...bars('Some places unknown', (period) => !whole(period) && values[period], {
        itemStyle: { color: series[0], opacity: 0.5 },
      }),
      {
        type: 'scatter',
        name: gaps.length > 0 ? 'Unknown' : undefined,
        symbol: 'roundRect',
        itemStyle: gapStyle,
        markArea: { silent: true, itemStyle: gapStyle, data: gaps },
      },
      {
        type: 'scatter',
        name: alerts.length > 0 ? 'Alert: unusually high' : undefined,
        data: [...alertsByPeriod.value.keys()].map((period) => [endOf(period), values[period]]),
        symbol: 'triangle',
        symbolSize: 11,
        symbolOffset: [0, -12],
        itemStyle: { color: text, opacity: 1 },
      },
      markers('Repair switched off', false),
      {
        ...markers('Repair', true),
        markLine: {
          silent: true,
          symbol: 'none',
          label: { show: false },
          lineStyle: { color: text },
          data: marked < 0 ? [] : [{ xAxis: endOf(marked) }],
        },
      },
    ],
  };
});

function table() {
  return {
    headers: ['Location', 'Last day of period', unit.value, 'Places known'],
    rows: Array.from(curve.values, (value, period) => [
      curve.name,
      formatDay(overview.days[period]),
      Number.isNaN(value) ? null : value,
      curve.knownPlaces[period],
    ]),
  };
}
</script>

<template>
  <ChartFrame :title="`${curve.name}: ${overview.signal.name}`" :option :table :height>
    <template #controls><slot /></template>
  </ChartFrame>
</template>
