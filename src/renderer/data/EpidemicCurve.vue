<script setup lang="ts">
import type { BarSeriesOption, EChartsOption } from 'echarts';
import { computed } from 'vue';
import { describeDay, formatDay, MILLISECONDS_PER_DAY, type Day } from '../../domain/day.ts';
import type { Alert } from '../../domain/decisions.ts';
import { RATE_BASE } from '../../domain/place.ts';
import { isMeasurement, REPAIR_TITLES } from '../../domain/signal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import type { SeriesOverview } from '../../domain/views.ts';
import { counted, formatNumber } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';
import type { Curve } from './curve.ts';

const {
  overview,
  curve,
  rates,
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
  return curve.placeCount > 1 ? `Mean ${signal.name}` : signal.name;
});

const periodOf = (day: Day) => overview.days.findIndex((lastDay) => lastDay >= day);
const timeOf = (period: number) => overview.days[period] * MILLISECONDS_PER_DAY;
const repairsByPeriod = computed(() => Map.groupBy(curve.repairs, (repair) => periodOf(repair.day)));
const alertsByPeriod = computed(() => new Map(alerts.map((alert) => [periodOf(alert.day), alert])));

function describePeriod(period: number): string {
  const { values, knownPlaces, placeCount } = curve;
  const day = describeDay(overview.days[period]);
  const repairs = repairsByPeriod.value.get(period) ?? [];
  const alert = alertsByPeriod.value.get(period);
  const known = !Number.isNaN(values[period]);
  return [
    overview.step === 'day' ? day : `The ${overview.step} to ${day}`,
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
    return [timeOf(period), value === false ? NaN : value];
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
    const end = { xAxis: timeOf(period) + half };
    if (Number.isNaN(curve.values[period - 1])) bands[bands.length - 1][1] = end;
    else bands.push([{ xAxis: timeOf(period) - half }, end]);
  });
  return bands;
}

const option = computed((): EChartsOption => {
  const { series, axis, text, surface } = chartColours.value;
  const { values, knownPlaces, placeCount } = curve;
  const whole = (period: number) => knownPlaces[period] === placeCount;
  // Among many places nearly every period has a repair, and marking them all would say nothing.
  const crowded = placeCount > 1 && repairsByPeriod.value.size > MOST_MARKERS;
  const markers = (crowded ? [] : [...repairsByPeriod.value.keys()])
    .filter((period) => period >= 0)
    .map((period) => [timeOf(period), Math.max(0, values[period] || 0)]);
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
        return describePeriod(periodOf(time / MILLISECONDS_PER_DAY));
      },
    },
    xAxis: { type: 'time' },
    yAxis: { type: 'value', name: unit.value, nameTextStyle: { align: 'left' } },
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
        data: [...alertsByPeriod.value.keys()].map((period) => [timeOf(period), values[period]]),
        symbol: 'triangle',
        symbolSize: 11,
        symbolOffset: [0, -12],
        itemStyle: { color: text, opacity: 1 },
      },
      {
        type: 'scatter',
        name: markers.length > 0 ? 'Repair' : undefined,
        data: markers,
        symbol: 'diamond',
        symbolSize: markers.length > MOST_MARKERS ? 7 : 12,
        itemStyle: { color: series[1], borderColor: surface, opacity: 1 },
        markLine: {
          silent: true,
          symbol: 'none',
          label: { show: false },
          lineStyle: { color: text },
          data: marked < 0 ? [] : [{ xAxis: timeOf(marked) }],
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
