<script setup lang="ts">
import { computed, ref } from 'vue';
import { populationOn, type Place } from '../../domain/place.ts';
import type { SignalSummary } from '../../domain/project.ts';
import { compareNames, formatNumber } from '../../domain/words.ts';
import { call } from '../api.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import ErrorNote from '../components/ErrorNote.vue';
import LongTable from '../components/LongTable.vue';
import PlaceSearch from '../components/PlaceSearch.vue';
import PlaceUseSelect, { type PlaceUse } from '../components/PlaceUseSelect.vue';
import { useAction } from '../composables/useAction.ts';
import { useSearch } from '../composables/useSearch.ts';
import NeighboursView from './NeighboursView.vue';

const { places, signals } = defineProps<{ places: Place[]; signals: SignalSummary[] }>();

const COLUMNS = [
  { key: 'name', title: 'Place' },
  { key: 'aliases', title: 'Also written' },
  { key: 'codes', title: 'Codes', width: 140 },
  { key: 'population', title: 'Population', width: 130, align: 'right' as const },
  { key: 'use', title: 'Use', width: 300 },
];

const VIEWS = [
  { value: false, label: 'List' },
  { value: true, label: 'Map and neighbours' },
];

const showsMap = ref(false);
const reporting = computed(() => new Set(signals.flatMap((signal) => signal.placeIds)));
const byName = computed(() => places.toSorted((one, other) => compareNames(one.name, other.name)));
const { search, found } = useSearch(
  () => byName.value,
  (place) => [place.name, ...place.aliases, ...place.codes].join('\n'),
);

function useOf({ leftOut, mergedInto }: Place): PlaceUse<number> {
  if (leftOut) return 'left-out';
  return mergedInto === null ? 'own' : { into: mergedInto };
}

function targetsFor({ id, mergedInto }: Place): Place[] {
  return byName.value.filter(
    (place) => place.id === mergedInto || (place.id !== id && useOf(place) === 'own'),
  );
}

function populationText(place: Place): string {
  const people = populationOn(place, Infinity);
  return people === undefined ? '–' : formatNumber(people);
}

const { error, run } = useAction();

async function change({ id: placeId, leftOut, mergedInto }: Place, use: PlaceUse<number>): Promise<void> {
  if (use === 'left-out') return void (await call('places.leaveOut', { placeId, leftOut: true }));
  const into = use === 'own' ? null : use.into;
  if (into !== mergedInto) await call('places.merge', { placeId, into });
  if (leftOut) await call('places.leaveOut', { placeId, leftOut: false });
}
</script>

<template>
  <div class="row">
    <ChoiceButtons v-model="showsMap" label="Places shown as" :options="VIEWS" />
    <template v-if="!showsMap"
      ><PlaceSearch v-model="search" />
      <p class="muted">
        Under Use, merge a place into another or leave it out. Both can be undone.
      </p></template
    >
  </div>
  <ErrorNote :message="error" />
  <NeighboursView v-if="showsMap" :places="byName" />
  <LongTable
    v-else
    label="Places"
    :columns="COLUMNS"
    :rows="found"
    :row-key="(place) => place.id"
    empty-text="No place has that name."
  >
    <template #name="{ row }">
      <bdi :class="{ muted: useOf(row) !== 'own' }">{{ row.name }}</bdi>
      <span v-if="useOf(row) === 'own' && !reporting.has(row.id)" class="muted"> (no counts)</span>
    </template>
    <template #aliases="{ row }">
      <bdi class="muted">{{ row.aliases.filter((alias) => alias !== row.name).join(', ') }}</bdi>
    </template>
    <template #codes="{ row }">
      <span class="muted">{{ row.codes.join(', ') }}</span>
    </template>
    <template #population="{ row }">{{ populationText(row) }}</template>
    <template #use="{ row }">
      <PlaceUseSelect
        :name="row.name"
        :use="useOf(row)"
        :targets="targetsFor(row)"
        own-label="Show by itself"
        @change="run(() => change(row, $event))"
      />
    </template>
  </LongTable>
</template>
