<script setup lang="ts">
import { NSwitch } from 'naive-ui';
import { computed, ref } from 'vue';
import { describeDay } from '../../domain/day.ts';
import { REPAIR_TITLES, type Repair } from '../../domain/signal.ts';
import type { SeriesOverview } from '../../domain/views.ts';
import { call } from '../api.ts';
import EmptyState from '../components/EmptyState.vue';
import ErrorNote from '../components/ErrorNote.vue';
import PlaceSearch from '../components/PlaceSearch.vue';
import { useAction } from '../composables/useAction.ts';
import { useSearch } from '../composables/useSearch.ts';
import { useProjectStore } from '../stores/project.ts';
import { describeRepairs, placeCurve } from './curve.ts';
import EpidemicCurve from './EpidemicCurve.vue';
import PickList from './PickList.vue';

const { overview } = defineProps<{ overview: SeriesOverview }>();

const project = useProjectStore();
const placeName = (repair: Repair) => project.placesById.get(repair.placeId)?.name ?? '';
// A switch does not change this order, so the list stays still under the pointer.
const ordered = computed(() =>
  overview.repairs.toSorted(
    (one, other) => Number(other.evident) - Number(one.evident) || other.day - one.day,
  ),
);
const { search, found } = useSearch(() => ordered.value, placeName);

const chosenKey = ref<string>();
const repair = computed(() => found.value.find(({ key }) => key === chosenKey.value) ?? found.value.at(0));
const curve = computed(() => {
  const shownAs = repair.value && project.shownAs.get(repair.value.placeId);
  const index = overview.places.findIndex((place) => place.id === shownAs);
  return index < 0 ? undefined : placeCurve(overview, index, project.shownAs);
});

const { busy, error, run } = useAction();

function switchRepair({ key }: Repair, applied: boolean): void {
  chosenKey.value = key;
  void run(() => call('repairs.switch', { signal: overview.signal.name, key, applied }));
}
</script>

<template>
  <EmptyState
    v-if="overview.repairs.length === 0"
    title="Nothing needed repair"
    description="A falling total, a count below zero, a backlog, a repeated report or a place that stops reporting would be listed here with what was done about it."
  />
  <template v-else
    ><p class="finding">
      Repairs to <bdi>{{ overview.signal.name }}</bdi>: {{ describeRepairs(overview.repairs) }}. Clear faults
      come first, then doubtful reports.
    </p>
    <div class="beside-list">
      <section class="card stack">
        <PlaceSearch v-model="search" />
        <PickList
          v-slot="{ item }"
          :model-value="repair?.key ?? ''"
          label="Repairs"
          :items="found"
          :item-height="50"
          :height="450"
          @update:model-value="chosenKey = $event"
        >
          <div class="one-line">
            <bdi>{{ placeName(item) }}</bdi>, {{ describeDay(item.day) }}
            <p class="muted">{{ REPAIR_TITLES[item.kind] }}</p>
          </div>
          <strong v-if="!item.applied" class="off">Off</strong>
        </PickList>
      </section>
      <section v-if="repair" class="card stack">
        <div class="row">
          <h2>
            {{ REPAIR_TITLES[repair.kind] }}: <bdi>{{ placeName(repair) }}</bdi>,
            {{ describeDay(repair.day) }}
          </h2>
          <span class="push">{{ repair.applied ? 'Repair is on' : 'Repair is off' }}</span>
          <NSwitch
            :value="repair.applied"
            :loading="busy"
            aria-label="Apply this repair"
            @update:value="switchRepair(repair, $event)"
          />
        </div>
        <p>
          {{ repair.description }}
          <template v-if="!repair.evident"
            >The reports may well be right, so this repair starts switched off.
          </template>
          <span class="muted"
            >Switched off, the report is used as it was given. Your imported values never change.</span
          >
        </p>
        <ErrorNote :message="error" />
        <EpidemicCurve v-if="curve" :overview :curve :marked-day="repair.day" :height="360" />
      </section></div
  ></template>
</template>

<style scoped>
.off {
  color: var(--warning);
}
</style>
