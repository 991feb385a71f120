<script setup lang="ts">
import { NCheckbox } from 'naive-ui';
import { computed, ref } from 'vue';
import type { Day } from '../../../domain/day.ts';
import { WHOLE_AREA_ID } from '../../../domain/place.ts';
import ChartFrame from '../../charts/ChartFrame.vue';
import type { PlaceFan } from './fan.ts';
import type { Measure } from './measure.ts';
import { fanPanel, singleOption } from './option.ts';
import { panelTable } from './table.ts';

const { fan, origin, measure } = defineProps<{ fan: PlaceFan; origin: Day; measure: Measure }>();

const wholeHistory = ref(false);
const panel = computed(() =>
  fanPanel(fan, origin, measure, wholeHistory.value ? Infinity : Math.max(16, 3 * fan.points.length)),
);
const option = computed(() => singleOption(panel.value, measure));
</script>

<template>
  <ChartFrame
    :title="`Forecast for ${fan.place.id === WHOLE_AREA_ID ? 'the whole area' : fan.place.name}`"
    :option="option"
    :table="() => panelTable([panel], measure)"
    :height="340"
  >
    <template #controls><NCheckbox v-model:checked="wholeHistory">Show all history</NCheckbox></template>
  </ChartFrame>
</template>
