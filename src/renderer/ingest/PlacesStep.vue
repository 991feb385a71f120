<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, shallowRef, watch } from 'vue';
import type { ImportInspection, PlaceMatch } from '../../domain/ingest.ts';
import { compareNames, counted, formatNumber } from '../../domain/words.ts';
import LongTable from '../components/LongTable.vue';
import PlaceSearch from '../components/PlaceSearch.vue';
import PlaceUseSelect from '../components/PlaceUseSelect.vue';
import { useSearch } from '../composables/useSearch.ts';
import { placeUse, withPlace, type Answers } from './choices.ts';

const { inspection, documents } = defineProps<{ inspection: ImportInspection; documents: boolean }>();
const answers = defineModel<Answers>({ required: true });

const COLUMNS = [
  { key: 'name', title: 'Name in the file', width: 210 },
  { key: 'code', title: 'Code', width: 100 },
  { key: 'rows', title: 'Rows', width: 80, align: 'right' as const },
  { key: 'outcome', title: 'What becomes of it' },
  { key: 'use', title: 'Change', width: 290 },
];
const OUTCOMES: Record<PlaceMatch['outcome'], string> = {
  new: 'New place',
  known: 'Already in the project',
  joined: 'Same place as',
  merged: 'Merged into',
  'left-out': 'Left out',
};

const keyOf = ({ name, code }: PlaceMatch) => JSON.stringify([name, code]);
const hasCodes = computed(() => inspection.places.some((match) => match.code !== null));

/** Why a new name deserves a second look, if it does. */
function doubt({ outcome, suggestion, code }: PlaceMatch): string | null {
  if (outcome !== 'new') return null;
  if (suggestion !== null) return 'perhaps another spelling';
  if (documents) return hasCodes.value && code === null ? 'it is not a country' : null;
  if (hasCodes.value && code === null) return 'it has no code, so it may be part of another';
  return inspection.knownPlaces.length > 0 ? 'it matches none in the project' : null;
}

/** Doubtful names come first, and keep their row once they are settled. */
const raised = shallowRef(new Set<string>());
const doubtful = computed(() => inspection.places.filter(doubt));
watch(doubtful, (matches) => (raised.value = new Set([...raised.value, ...matches.map(keyOf)])), {
  immediate: true,
});

const ordered = computed(() =>
  inspection.places
    .map((match) => ({ match, first: Number(raised.value.has(keyOf(match))) }))
    .sort((one, other) => other.first - one.first || compareNames(one.match.name, other.match.name))
    .map(({ match }) => match),
);
const { search, found } = useSearch(
  () => ordered.value,
  ({ name, code }) => `${name}\n${code ?? ''}`,
);

const resulting = computed(() => new Set(inspection.places.flatMap((match) => match.place ?? [])));
const targets = computed(() =>
  [...new Set([...inspection.knownPlaces, ...resulting.value, ...Object.values(answers.value.aliases ?? {})])]
    .sort(compareNames)
    .map((name) => ({ id: name, name })),
);

const suggested = computed(() => doubtful.value.filter((match) => match.suggestion !== null));

function accept(matches: PlaceMatch[]): void {
  answers.value = matches.reduce(
    (sofar, { name, suggestion }) =>
      suggestion === null ? sofar : withPlace(sofar, name, { into: suggestion }),
    answers.value,
  );
}
</script>

<template>
  <div class="row">
    <p class="finding">
      {{ counted(inspection.places.length, 'name') }} in the file,
      {{ counted(resulting.size, 'place') }} after matching.
      <template v-if="doubtful.length > 0"
        >Please check {{ counted(doubtful.length, 'marked name') }}.</template
      >
    </p>
    <NButton v-if="suggested.length > 1" size="small" @click="accept(suggested)">
      Accept {{ counted(suggested.length, 'suggestion') }}
    </NButton>
    <PlaceSearch v-model="search" class="push" />
  </div>
  <p class="muted">
    To merge a name into a place that is not listed, open its list under Change and type that place’s name.
  </p>
  <LongTable
    label="Names in the file"
    :columns="COLUMNS"
    :rows="found"
    :row-key="keyOf"
    empty-text="No place has that name."
  >
    <template #name="{ row }">
      <bdi>{{ row.name }}</bdi>
    </template>
    <template #code="{ row }">
      <span class="muted">{{ row.code ?? '–' }}</span>
    </template>
    <template #rows="{ row }">{{ formatNumber(row.rows) }}</template>
    <template #outcome="{ row }">
      <span v-if="doubt(row)" class="doubt">{{ OUTCOMES.new }}: {{ doubt(row) }}</span>
      <template v-else>
        {{ OUTCOMES[row.outcome] }}{{ row.outcome === 'known' && row.place !== row.name ? ' as' : '' }}
        <strong v-if="row.place !== null && row.place !== row.name">
          <bdi>{{ row.place }}</bdi>
        </strong>
        <span
          v-if="row.outcome === 'joined' || (row.outcome !== 'merged' && row.place !== row.name)"
          class="muted"
        >
          ({{ row.reason }})</span
        >
      </template>
      <NButton v-if="doubt(row) && row.suggestion !== null" size="tiny" @click="accept([row])">
        It is {{ row.suggestion }}
      </NButton>
    </template>
    <template #use="{ row }">
      <PlaceUseSelect
        :name="row.name"
        :use="placeUse(answers, row.name)"
        :targets="targets.filter((target) => target.name !== row.name)"
        own-label="Keep as matched"
        takes-new-name
        @change="answers = withPlace(answers, row.name, $event)"
      />
    </template>
  </LongTable>
</template>

<style scoped>
.doubt {
  margin-right: 8px;
  color: var(--warning);
  font-weight: 600;
}
</style>
