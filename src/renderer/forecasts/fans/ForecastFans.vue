<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import { RATE_BASE, WHOLE_AREA_ID } from '../../../domain/place.ts';
import type { ForecastView } from '../../../domain/views.ts';
import { viewWithWholeArea } from '../../../domain/whole-area.ts';
import { formatNumber, listed } from '../../../domain/words.ts';
import ChoiceSelect from '../../components/ChoiceSelect.vue';
import PlaceSearch from '../../components/PlaceSearch.vue';
import { useSearch } from '../../composables/useSearch.ts';
import ChoiceButtons from '../../components/ChoiceButtons.vue';
import PageButtons from '../../components/PageButtons.vue';
import { usePages } from '../../composables/usePages.ts';
import HorizonSelect from '../HorizonSelect.vue';
import { capitalised } from '../../words.ts';
import AllPlaces from './AllPlaces.vue';
import AllPlacesTable from './AllPlacesTable.vue';
import { FAN_ORDERS, fansOf } from './fan.ts';
import ForecastMap from './ForecastMap.vue';
import { measureOf } from './measure.ts';
import OnePlace from './OnePlace.vue';
import OnePlaceTable from './OnePlaceTable.vue';

const { view } = defineProps<{ view: ForecastView }>();
const wantsRates = defineModel<boolean>('rates', { default: false });
/** Null for all places. */
const placeId = defineModel<number | null>('placeId', { default: null });
/** The one on the map. */
const horizon = defineModel<number>('horizon', { default: 1 });

const PLACES_PER_PAGE = 24;
const SCOPES = [
  { value: 'all', label: 'All places' },
  { value: 'whole', label: 'Whole area' },
  { value: 'map', label: 'Map' },
  { value: 'one', label: 'One place' },
];
const ORDERS = Object.entries(FAN_ORDERS).map(([value, { label }]) => ({ value, label }));

const counts = computed(() => fansOf(view, false));
const uncounted = computed(() =>
  counts.value.filter(({ place }) => !place.population).map(({ place }) => place.name),
);
const ratesKnown = computed(() => uncounted.value.length < counts.value.length);
const inRates = computed({
  get: () => wantsRates.value && ratesKnown.value,
  set: (value) => (wantsRates.value = value),
});
const measure = computed(() => measureOf(view.observed, inRates.value));
const units = computed(() => [
  { value: false, label: capitalised(view.observed.signal.unit || 'counts') },
  { value: true, label: `Per ${formatNumber(RATE_BASE)} people`, disabled: !ratesKnown.value },
]);

const order = ref<keyof typeof FAN_ORDERS>('highest');
const fans = computed(() =>
  (inRates.value ? fansOf(view, true) : counts.value).toSorted(FAN_ORDERS[order.value].compare),
);
const { search, found } = useSearch(
  () => fans.value,
  ({ place }) => place.name,
);
const pages = usePages(() => found.value, PLACES_PER_PAGE);

const single = computed(() =>
  placeId.value === null && fans.value.length > 1
    ? undefined
    : (fans.value.find(({ place }) => place.id === placeId.value) ?? fans.value[0]),
);
const placeOptions = computed(() => fans.value.map(({ place }) => ({ value: place.id, label: place.name })));

const wantsMap = ref(false);
const wantsWhole = ref(false);
const scopes = computed(() => SCOPES.filter(({ value }) => value !== 'whole' || view.forecast.whole));
const whole = computed(() =>
  wantsWhole.value && !single.value
    ? fansOf(viewWithWholeArea(view), inRates.value).find(({ place }) => place.id === WHOLE_AREA_ID)
    : undefined,
);
const alone = computed(() => single.value ?? whole.value);
const scope = computed({
  get: () => (single.value ? 'one' : wantsWhole.value ? 'whole' : wantsMap.value ? 'map' : 'all'),
  set(value) {
    placeId.value = value === 'one' ? (found.value[0] ?? fans.value[0]).place.id : null;
    wantsMap.value = value === 'map';
    wantsWhole.value = value === 'whole';
    if (wantsMap.value) search.value = '';
  },
});

const section = useTemplateRef('section');

async function showPlace(id: number): Promise<void> {
  placeId.value = id;
  await nextTick();
  section.value?.focus({ preventScroll: true });
  section.value?.scrollIntoView({ block: 'nearest' });
}
</script>

<template>
  <section
    v-if="counts.length > 0"
    ref="section"
    class="card stack"
    tabindex="-1"
    aria-label="Forecast charts"
  >
    <div class="row">
      <ChoiceButtons v-if="fans.length > 1" v-model="scope" label="Places shown" :options="scopes" />
      <ChoiceSelect
        v-if="single"
        label="Place"
        class="control"
        filterable
        :options="placeOptions"
        :model-value="single.place.id"
        @update:model-value="placeId = $event"
      />
      <HorizonSelect v-else-if="wantsMap" v-model="horizon" label="Horizon" :view="view" />
      <template v-else-if="!whole">
        <PlaceSearch v-model="search" />
        <ChoiceSelect v-model="order" label="Order" class="control" :options="ORDERS" />
      </template>
      <ChoiceButtons v-model="inRates" class="push" label="Unit" :options="units" />
    </div>
    <p v-if="!ratesKnown" class="muted">To see rates, import a table of populations on the Data screen.</p>
    <p v-else-if="inRates && uncounted.length > 0" class="muted">
      No population is known for {{ listed(uncounted, 8) }}, so no rate is shown there.
    </p>

    <template v-if="alone">
      <OnePlace :fan="alone" :origin="view.forecast.origin" :measure="measure" />
      <p v-if="whole?.reports().at(-1)?.value === null" class="muted">
        The line of reports stops wherever any place’s figure is unknown. The forecast still covers those
        places.
      </p>
      <OnePlaceTable :fan="alone" :measure="measure" />
    </template>
    <template v-else-if="found.length > 0">
      <ForecastMap
        v-if="wantsMap"
        :fans="fans"
        :horizon="Math.min(horizon, view.forecast.horizons)"
        :measure="measure"
        @pick="showPlace"
      />
      <AllPlaces
        v-else
        :fans="pages.shown"
        :origin="view.forecast.origin"
        :measure="measure"
        @pick="showPlace"
      >
        <PageButtons :pages="pages" />
      </AllPlaces>
      <AllPlacesTable :fans="pages.shown" :measure="measure" @pick="showPlace" />
      <PageButtons :pages="pages" />
    </template>
    <p v-else role="status">No place in this forecast has “{{ search }}” in its name.</p>
  </section>
</template>

<style scoped>
.control {
  width: 190px;
}
</style>
