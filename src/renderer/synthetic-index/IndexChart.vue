<script setup lang="ts">
import type { EChartsOption, LineSeriesOption } from 'echarts';
import { computed } from 'vue';
import type { IndexOutline } from '../../domain/synthetic-index.ts';
import { compareNames } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import ErrorNote from '../components/ErrorNote.vue';
import TermHint from '../components/TermHint.vue';
import { lineOf, overTime, partLine, tableOf, valueAxis } from './lines.ts';
import { useOverlay } from './useOverlay.ts';
import { usePlaceSeries } from './usePlaceSeries.ts';
import { BAND_TITLE } from './words.ts';

const { runId, result } = defineProps<{ runId: number; result: IndexOutline }>();
const placeId = defineModel<number | undefined>({ required: true });

const WHOLE = { value: -1, label: 'Whole area' };
const placeOptions = computed(() => [
  WHOLE,
  ...result.places
    .map(({ placeId, name }) => ({ value: placeId, label: name }))
    .sort((one, other) => compareNames(one.label, other.label)),
]);
const wanted = computed(() => result.places.filter((place) => place.placeId === placeId.value));
const { places, error: placeError } = usePlaceSeries(
  () => runId,
  () => wanted.value,
);
const place = computed(() => places.value.at(0));
const { chosen, options, overlay, error } = useOverlay(
  () => result,
  () => place.value?.placeId,
);

const shown = computed(() => place.value ?? result.whole);
const inputs = computed(() =>
  place.value
    ? []
    : result.inputs.map(({ name, standardised }) => ({
        name: `${name} (standardised)`,
        values: standardised,
      })),
);
const whole = computed(() => (place.value ? [{ name: WHOLE.label, values: result.whole.index }] : []));
const columns = computed(() => [
  { name: 'Index', values: shown.value.index },
  { name: 'Members’ disagreement, from', values: shown.value.low },
  { name: 'Members’ disagreement, to', values: shown.value.high },
  ...whole.value,
  ...inputs.value,
  ...(overlay.value ? [overlay.value] : []),
]);

/** The band is its width, stacked on its unseen lower edge. */
function band(colour: string): LineSeriesOption[] {
  const { low, high } = shown.value;
  const width = high.map((value, period) => (value === null ? null : value - low[period]!));
  return [low, width].map((values, upper) => ({
    ...lineOf(result.days, { name: BAND_TITLE, values }, colour, { width: 0 }),
    stack: 'band',
    stackStrategy: 'all',
    areaStyle: upper ? { opacity: 0.25 } : undefined,
  }));
}

const option = computed((): EChartsOption => {
  const { series, text, muted } = chartColours.value;
  const [accent] = series;
  const { days } = result;
  const frame = overTime(result, columns.value);
  const lines: LineSeriesOption[] = [
    { ...lineOf(days, columns.value[0], accent, { width: 2.25 }), z: 5 },
    ...band(accent),
    ...whole.value.map((column) => lineOf(days, column, muted)),
    ...(overlay.value ? [{ ...lineOf(days, overlay.value, text, { type: 'dashed' }), yAxisIndex: 1 }] : []),
    ...inputs.value.map((column, at) => ({
      ...partLine(days, { ...column, name: result.inputs[at].name }, at),
      xAxisIndex: 1,
      yAxisIndex: 2,
    })),
  ];
  const sides = { left: 56, right: 64, outerBoundsMode: 'none' } as const;
  const hasInputs = inputs.value.length > 0;
  return {
    ...frame,
    legend: {
      ...frame.legend,
      data: [...new Set(lines.map(({ name }) => String(name)))].map((name) =>
        name === BAND_TITLE ? { name, icon: 'rect', itemStyle: { opacity: 0.25 } } : name,
      ),
    },
    axisPointer: { link: [{ xAxisIndex: 'all' }] },
    grid: [
      { ...sides, top: 32, bottom: hasInputs ? 206 : 56 },
      { ...sides, height: 90, bottom: 70 },
    ],
    xAxis: [frame.xAxis, { ...frame.xAxis, gridIndex: 1, show: hasInputs }] as EChartsOption['xAxis'],
    yAxis: [
      valueAxis('Index points (the whole area starts at 100)'),
      {
        type: 'value',
        name: overlay.value?.name,
        show: Boolean(overlay.value),
        nameTextStyle: { align: 'right' },
        splitLine: { show: false },
      },
      {
        ...valueAxis('Input signals, in standard deviations'),
        nameGap: 8,
        splitNumber: 2,
        gridIndex: 1,
        show: hasInputs,
      },
    ],
    series: lines,
  };
});
</script>

<template>
  <section class="card stack">
    <ChartFrame
      :title="`Synthetic Index: ${place?.name ?? 'whole area'}`"
      :option="option"
      :table="() => tableOf(result.days, columns)"
      :height="430"
    >
      <template #controls>
        <ChoiceSelect
          label="Place shown"
          class="choice"
          filterable
          :options="placeOptions"
          :model-value="wanted.at(0)?.placeId ?? WHOLE.value"
          @update:model-value="placeId = $event === WHOLE.value ? undefined : ($event ?? undefined)"
        />
        <ChoiceSelect
          v-model="chosen"
          label="Lay a series over it"
          placeholder="Lay a series over it"
          class="choice"
          clearable
          :options="options"
        />
      </template>
    </ChartFrame>
    <ErrorNote :message="placeError ?? error" />
    <p v-if="overlay?.values.every((value) => value === null)" role="status">
      There are no reports of <bdi>{{ chosen }}</bdi> for this place in these periods.
    </p>
    <p class="muted">
      Higher is worse. Below 100, even below zero, is better than at the start. The band shows how far the
      <TermHint
        term="members"
        explanation="The index is the average of many models, its members. Each looks in its own way for the course that the signals share."
      />
      disagree. It is not a confidence interval.
    </p>
  </section>
</template>

<style scoped>
.choice {
  width: 190px;
}
</style>
