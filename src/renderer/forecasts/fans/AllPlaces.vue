<script setup lang="ts">
import { computed } from 'vue';
import type { Day } from '../../../domain/day.ts';
import ChartFrame from '../../charts/ChartFrame.vue';
import type { PlaceFan } from './fan.ts';
import type { Measure } from './measure.ts';
import { fanPanel, multiplesHeight, multiplesOption } from './option.ts';
import { panelTable } from './table.ts';

const { fans, origin, measure } = defineProps<{ fans: PlaceFan[]; origin: Day; measure: Measure }>();
const emit = defineEmits<{ pick: [placeId: number] }>();

const panels = computed(() =>
  fans.map((fan) => fanPanel(fan, origin, measure, Math.max(12, fan.points.length))),
);
const option = computed(() => multiplesOption(panels.value, origin, measure));
</script>

<template>
  <ChartFrame
    title="Forecast by place"
    :option="option"
    :table="() => panelTable(panels, measure)"
    :height="multiplesHeight(fans.length)"
    @pick="emit('pick', fans[Number($event.seriesId)].place.id)"
  >
    <template #controls><slot /></template>
  </ChartFrame>
</template>
