<script setup lang="ts">
import { computed, ref } from 'vue';
import { countsEvents } from '../../domain/decisions.ts';
import { RATE_BASE, type PlaceLevel } from '../../domain/place.ts';
import type { SeriesOverview } from '../../domain/views.ts';
import { formatNumber } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useLinkedPlace } from '../composables/useLinkedPlace.ts';
import { useQuery } from '../composables/useQuery.ts';
import PlaceSearch from '../components/PlaceSearch.vue';
import { useSearch } from '../composables/useSearch.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import { useProjectStore } from '../stores/project.ts';
import { placeCurve, valuesOf, wholeAreaCurve } from './curve.ts';
import EpidemicCurve from './EpidemicCurve.vue';
import PickList from './PickList.vue';
import SparkLine from './SparkLine.vue';

const { overview, level } = defineProps<{ overview: SeriesOverview; level: PlaceLevel }>();

const project = useProjectStore();

const ALL = 'all';
const chosen = ref<number | string>(useLinkedPlace() ?? ALL);
const wantsRates = ref(false);

const { search, found } = useSearch(
  () => [
    { key: ALL, name: 'All places', values: overview.total },
    ...overview.places.map(({ id, name }, index) => ({ key: id, name, values: valuesOf(overview, index) })),
  ],
  (item) => item.name,
);

const placeIndex = computed(() => overview.places.findIndex((place) => place.id === chosen.value));
const isCount = computed(() => countsEvents(overview.signal));
const hasPopulation = computed(() =>
  placeIndex.value < 0
    ? overview.places.some((place) => place.population)
    : Boolean(overview.places[placeIndex.value].population),
);
const rates = computed(() => wantsRates.value && isCount.value && hasPopulation.value);
const curve = computed(() =>
  placeIndex.value < 0
    ? wholeAreaCurve(overview, rates.value)
    : placeCurve(overview, placeIndex.value, project.shownAs, rates.value),
);

const {
  data: alerted,
  loading,
  error,
} = useQuery(() => {
  const { places, signal, step } = overview;
  const placeId = places[places.length === 1 ? 0 : placeIndex.value]?.id ?? null;
  return isCount.value
    ? call('decisions.curveAlerts', { signal: signal.name, step, level, placeId })
    : undefined;
});
const alerts = computed(() => (loading.value ? [] : alerted.value));
</script>

<template>
  <div class="beside-list">
    <section class="card stack">
      <PlaceSearch v-model="search" />
      <PickList
        v-slot="{ item }"
        v-model="chosen"
        label="Place shown"
        :items="found"
        :item-height="34"
        :height="450"
      >
        <bdi class="one-line" :title="item.name">{{ item.name }}</bdi>
        <SparkLine :values="item.values" />
      </PickList>
    </section>
    <section class="card">
      <EpidemicCurve :overview :curve :rates :alerts :height="440">
        <ChoiceButtons
          v-if="isCount"
          label="Counts or rates"
          :model-value="rates"
          :options="[
            { value: false, label: 'Counts' },
            { value: true, label: `Per ${formatNumber(RATE_BASE)}`, disabled: !hasPopulation },
          ]"
          @update:model-value="wantsRates = $event"
        />
      </EpidemicCurve>
      <ErrorNote :message="error" />
      <p v-if="isCount && !hasPopulation" class="muted">
        To see rates, <RouterLink to="/data/import">import a population file</RouterLink>.
      </p>
    </section>
  </div>
</template>
