<script setup lang="ts">
import { computed } from 'vue';
import type { ForecastView } from '../../../domain/views.ts';
import { call } from '../../api.ts';
import ChoiceSelect from '../../components/ChoiceSelect.vue';
import ErrorNote from '../../components/ErrorNote.vue';
import { useQuery } from '../../composables/useQuery.ts';
import HorizonSelect from '../HorizonSelect.vue';
import { describeHorizon } from '../../words.ts';
import ImportanceCharts from './ImportanceCharts.vue';
import ModelMaking from './ModelMaking.vue';
import PlaceDrivers from './PlaceDrivers.vue';

const { view } = defineProps<{ view: ForecastView }>();
/** Null for the place with the highest forecast. */
const placeId = defineModel<number | null>('placeId', { required: true });
const horizon = defineModel<number>('horizon', { required: true });

const places = computed(() => view.observed.places.map(({ id, name }) => ({ value: id, label: name })));
const { data, error } = useQuery(() =>
  call('forecast.explain', {
    runId: view.run.id,
    placeId: placeId.value ?? undefined,
    horizon: horizon.value,
  }),
);
const ahead = computed(() => describeHorizon(data.value?.horizon ?? 1, view.observed.step));
</script>

<template>
  <div class="stack">
    <section class="card stack" aria-label="Why this forecast">
      <div class="row">
        <h2>Why this forecast</h2>
        <ChoiceSelect
          label="Place explained"
          class="push"
          style="width: 190px"
          filterable
          :options="places"
          :model-value="placeId ?? data?.place.id ?? null"
          @update:model-value="placeId = $event"
        />
        <HorizonSelect v-model="horizon" label="Horizon explained" :view="view" />
      </div>
      <ErrorNote :message="error" />
      <PlaceDrivers v-if="data" :place="data.place" :unit="data.unit" />
    </section>
    <template v-if="data">
      <section class="card stack" aria-label="What the model relies on">
        <h2>What the model relies on, {{ ahead }}</h2>
        <ImportanceCharts :importance="data.importance" />
      </section>
      <section class="card stack" aria-label="How the model was made">
        <h2>How the model was made, {{ ahead }}</h2>
        <ModelMaking :selection="data.selection" :tuning="data.tuning" />
      </section>
    </template>
  </div>
</template>
