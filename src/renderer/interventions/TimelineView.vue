<script setup lang="ts">
import { NDrawer, NDrawerContent } from 'naive-ui';
import { computed, ref } from 'vue';
import type { InterventionTimeline } from '../../domain/interventions.ts';
import SelectField from '../components/SelectField.vue';
import { optionsOf } from '../components/options.ts';
import CellDetail from './CellDetail.vue';
import ChangeMap from './ChangeMap.vue';
import WeekTimeline from './WeekTimeline.vue';
import { describeCell, gridOf, leadingCell } from './grid.ts';

const { timeline } = defineProps<{ timeline: InterventionTimeline }>();

const leading = leadingCell(timeline);
const label = ref(leading.label);
const grid = computed(() => gridOf(timeline, label.value));
const cursor = ref(leading.cursor);
const open = ref(false);
const words = computed(() => describeCell(grid.value, cursor.value));
</script>

<template>
  <p class="finding" dir="auto">{{ timeline.finding }}</p>
  <div class="row" style="align-items: end">
    <SelectField v-model="label" label="Measure" :width="270" :options="optionsOf(timeline.labels)" />
    <SelectField
      label="Place"
      :model-value="cursor.place"
      :options="timeline.places.map(({ name }, value) => ({ label: name, value }))"
      @update:model-value="cursor = { ...cursor, place: $event }"
    />
    <slot />
  </div>
  <WeekTimeline v-model="cursor" :grid @open="open = true" />
  <ChangeMap v-model="cursor" :grid :places="timeline.places" @open="open = true" />
  <p class="muted">{{ timeline.method }}</p>
  <NDrawer v-model:show="open" width="min(1040px, 92vw)" :aria-label="words[0]">
    <NDrawerContent closable>
      <template #header
        ><bdi>{{ words[0] }}</bdi
        >: <bdi>{{ label }}</bdi></template
      >
      <div class="stack">
        <p class="finding">{{ words.slice(1).join('. ') }}.</p>
        <p v-if="cursor.week === grid.nextWeek" class="muted">
          The prediction draws on the weeks before it{{
            timeline.next?.usesCases ? ' and on case counts' : ''
          }}. The topics and articles below are those of the latest week.
        </p>
        <CellDetail
          :estimates="timeline.weeks.map((_, week) => grid.cellAt({ ...cursor, week }).chance)"
          :place-id="timeline.places[cursor.place].id"
          :week="timeline.weeks[Math.min(cursor.week, timeline.weeks.length - 1)]"
          :label
        />
      </div>
    </NDrawerContent>
  </NDrawer>
</template>
