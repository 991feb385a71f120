<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import type { IndexView } from '../../domain/index-view.ts';

import PlaceMap from '../charts/PlaceMap.vue';
import UndrawnPlaces from '../charts/UndrawnPlaces.vue';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import ErrorNote from '../components/ErrorNote.vue';
import NumberTable from '../components/NumberTable.vue';
import PageButtons from '../components/PageButtons.vue';
import PlaceSearch from '../components/PlaceSearch.vue';
import { usePages } from '../composables/usePages.ts';
import { useSearch } from '../composables/useSearch.ts';
import SparkLine from '../data/SparkLine.vue';
import { capitalised, describePeriod } from '../words.ts';
import { useShapesStore } from '../stores/shapes.ts';
import { usePlaceSeries } from './usePlaceSeries.ts';
import { formatChange, formatKnown, formatPoints } from './words.ts';

const { view } = defineProps<{ view: IndexView }>();
const emit = defineEmits<{ pick: [placeId: number] }>();

const LEVELS = [
  { value: false, label: 'Places' },
  { value: true, label: 'Larger areas' },
];

const parents = computed(() => new Set(view.ranking.flatMap(({ parentId }) => parentId ?? [])));
const hasLevels = computed(() => view.ranking.some(({ placeId }) => parents.value.has(placeId)));
const wantsParents = ref(false);
const ranked = computed(() =>
  view.ranking
    .filter(({ placeId }) => parents.value.has(placeId) === (wantsParents.value && hasLevels.value))
    .map((place, at) => ({ ...place, rank: at + 1 })),
);
const { search, found } = useSearch(
  () => ranked.value,
  (place) => place.name,
);
const pages = usePages(() => found.value, 12);

const { places } = usePlaceSeries(
  () => view.run.id,
  () => pages.shown,
);

/** From the place's own lowest value, since the index has no natural zero. */
function courseOf(placeId: number): Float64Array {
  const index = places.value.find((place) => place.placeId === placeId)?.index ?? [];
  const lowest = Math.min(...index.filter((value) => value !== null));
  return Float64Array.from(index, (value) => (value ?? NaN) - lowest);
}

const boundaries = useShapesStore();
const latest = computed(() => new Map(ranked.value.map(({ placeId, latest }) => [placeId, latest])));
const isDrawn = computed(() => boundaries.shapes.some(({ placeId }) => latest.value.has(placeId)));
</script>

<template>
  <div class="side-by-side">
    <section class="card stack">
      <div class="row">
        <h2>Places, worst first</h2>
        <ChoiceButtons v-if="hasLevels" v-model="wantsParents" class="push" label="Level" :options="LEVELS" />
      </div>
      <p v-if="view.result.perHead" class="muted">Compared per head, on the scale of the whole area.</p>
      <p v-else class="muted">
        Not compared per head, since
        <RouterLink to="/data/places">not every place has a population</RouterLink>. A large place may rank
        high for its size alone.
      </p>
      <PlaceSearch v-if="ranked.length > 12" v-model="search" />
      <NumberTable label="Places, worst first">
        <thead>
          <tr>
            <th class="name">Place</th>
            <th>Index</th>
            <th>Change in {{ view.changeOver }}</th>
            <th>Course</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="place in pages.shown" :key="place.placeId">
            <th scope="row">
              <span class="muted rank">{{ place.rank }}</span>
              <NButton text type="primary" @click="emit('pick', place.placeId)"
                ><bdi>{{ place.name }}</bdi></NButton
              >
            </th>
            <td>{{ formatPoints(place.latest) }}</td>
            <td>
              <template v-if="place.change !== null">{{ capitalised(place.direction) }},</template>
              {{ formatKnown(place.change, formatChange) }}
            </td>
            <td><SparkLine class="course" :values="courseOf(place.placeId)" /></td>
          </tr>
        </tbody>
      </NumberTable>
      <PageButtons :pages="pages" /><ErrorNote :message="boundaries.error" />
      <p v-if="!isDrawn" class="muted">
        To see a map, <RouterLink to="/data/import">import the boundaries</RouterLink> of these places.
      </p>
    </section>
    <section v-if="isDrawn" class="card stack">
      <PlaceMap
        :title="`Map of the index: ${describePeriod(view.result.days.at(-1)!, view.result.step)}`"
        :shapes="boundaries.shapes"
        :values="latest"
        unit="Index points"
        legend-above
        :height="500"
        @pick="latest.has($event) && emit('pick', $event)"
      />
      <UndrawnPlaces
        :places="ranked.map(({ placeId, name }) => ({ id: placeId, name }))"
        :shapes="boundaries.shapes"
      />
    </section>
  </div>
</template>

<style scoped>
.rank {
  display: inline-block;
  min-width: 3ch;
}

.course {
  vertical-align: middle;
}
</style>
