<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { registerMap } from 'echarts/core';
import { computed, onUnmounted, useId } from 'vue';
import type { PlaceShape } from '../../domain/boundary.ts';
import { formatNumber } from '../../domain/words.ts';
import ChartFrame from './ChartFrame.vue';
import { classesOf, layOut, type MapClass } from '../../domain/map.ts';
import type { ChartTable } from './option.ts';
import { chartColours } from './theme.ts';

const {
  shapes,
  values,
  unit,
  classes = undefined,
  describe = undefined,
  table = undefined,
  missing = 'No data',
  height = 400,
  legendAbove,
} = defineProps<{
  title: string;
  shapes: PlaceShape[];
  /** By place id. A place without one is hatched. */
  values: ReadonlyMap<number, number>;
  /** Heads the legend. */
  unit: string;
  /** By default, those of the values. Give them to keep the colours' meaning from one map to the next. */
  classes?: MapClass[];
  /** The tooltip's lines for a place with a value; by default, the value and its unit. */
  describe?: (placeId: number) => string;
  /** What is saved as CSV; by default, each place's value. */
  table?: () => ChartTable;
  /** What it means that a place has no value. */
  missing?: string;
  height?: number;
  /** For a narrow card, in which a legend at its side would leave the map little room. */
  legendAbove?: boolean;
}>();
const emit = defineEmits<{ pick: [placeId: number] }>();

const MOST_NAMED = 30;
const LEGEND_WIDTH = 170;
const [LEGEND_TOP, LEGEND_ROW] = [44, 25];
const NO_DATA = -1;

// ECharts keeps shapes in a registry, by name, and has no way to remove them.
const map = useId();
onUnmounted(() => registerMap(map, layOut([]).geoJson, {}));
const aspectScale = computed(() => {
  const layout = layOut(shapes);
  registerMap(map, layout.geoJson, {});
  return layout.aspectScale;
});

function tooltipOf({ placeId, name }: PlaceShape): string {
  if (!values.has(placeId)) return `${name}\n${missing}`;
  return `${name}\n${describe?.(placeId) ?? `${formatNumber(values.get(placeId)!)} ${unit}`}`;
}

const option = computed((): EChartsOption => {
  const { text, muted, surface, grid, axis } = chartColours.value;
  const shown = classes ?? classesOf([...values.values()]);
  const hatching = { color: axis, dashArrayX: [1, 0], dashArrayY: [1, 5], rotation: -Math.PI / 4 };
  const data = shapes.map(({ placeId }) => {
    const value = shown.findLastIndex(({ from }) => (values.get(placeId) ?? NaN) >= from);
    return { name: String(placeId), value, itemStyle: value === NO_DATA ? { decal: hatching } : {} };
  });
  const pieces = shown.map(({ label, colour }, value) => ({ value, label, color: colour }));
  if (data.some(({ value }) => value === NO_DATA))
    pieces.unshift({ value: NO_DATA, label: `${missing} (hatched)`, color: grid });
  const shapeOf = new Map(shapes.map((shape) => [String(shape.placeId), shape]));
  const label = {
    color: text,
    fontSize: 11,
    textBorderColor: surface,
    textBorderWidth: 3,
    formatter: ({ name }: { name: string }) => shapeOf.get(name)!.name,
  };
  return {
    title: {
      text: unit,
      left: 0,
      top: 8,
      padding: 0,
      textStyle: { fontSize: 12, width: LEGEND_WIDTH - 16, overflow: 'break', lineHeight: 15 },
    },
    visualMap: {
      type: 'piecewise',
      pieces,
      left: 0,
      top: LEGEND_TOP,
      padding: 0,
      selectedMode: false,
      hoverLink: false,
    },
    tooltip: { formatter: (item) => tooltipOf(shapeOf.get([item].flat()[0].name)!) },
    series: {
      type: 'map',
      map,
      data,
      aspectScale: aspectScale.value,
      preserveAspect: true,
      left: legendAbove ? 8 : LEGEND_WIDTH,
      right: 8,
      top: legendAbove ? LEGEND_TOP + LEGEND_ROW * pieces.length : 8,
      bottom: 8,
      selectedMode: false,
      itemStyle: { borderColor: muted, borderWidth: 0.6 },
      label: { ...label, show: shapes.length <= MOST_NAMED },
      labelLayout: { hideOverlap: true },
      emphasis: { label, itemStyle: { areaColor: 'inherit', borderColor: text, borderWidth: 2 } },
    },
  };
});

function valueTable(): ChartTable {
  return {
    headers: ['Place', unit],
    rows: shapes.map(({ placeId, name }) => [name, values.get(placeId) ?? null]),
  };
}
</script>

<template>
  <ChartFrame
    :title="title"
    :option="option"
    :table="table ?? valueTable"
    :height="height"
    @pick="emit('pick', Number($event.name))"
  >
    <template #controls><slot /></template>
  </ChartFrame>
</template>
