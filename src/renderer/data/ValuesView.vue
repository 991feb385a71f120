<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { describeDay, type Day } from '../../domain/day.ts';
import type { Signal } from '../../domain/signal.ts';
import { compareNames, formatNumber } from '../../domain/words.ts';
import { call } from '../api.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import ErrorNote from '../components/ErrorNote.vue';
import LongTable from '../components/LongTable.vue';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';
import CorrectionDialog from './CorrectionDialog.vue';
import { describeMoment } from '../words.ts';

const { signal } = defineProps<{ signal: Signal }>();

const project = useProjectStore();
const nameOf = (placeId: number) => project.placesById.get(placeId)?.name ?? '';
const describeValue = (value: number | null) => (value === null ? 'Unknown' : formatNumber(value));

const { data: placeIds } = useQuery(() =>
  project.dataVersion ? call('corrections.places', { signal: signal.name }) : undefined,
);
const places = computed(() =>
  (placeIds.value ?? [])
    .map((value) => ({ value, label: nameOf(value) }))
    .sort((one, other) => compareNames(one.label, other.label)),
);
const chosen = ref<number | null>(null);
const placeId = computed(
  () => (places.value.find(({ value }) => value === chosen.value) ?? places.value.at(0))?.value,
);

const { data: reports, error: loadError } = useQuery(() =>
  project.dataVersion && placeId.value
    ? call('corrections.reports', { signal: signal.name, placeId: placeId.value })
    : undefined,
);
const { data: corrections } = useQuery(() =>
  project.dataVersion ? call('corrections.list', { signal: signal.name }) : undefined,
);
const rows = computed(() => {
  const inUse = corrections.value?.filter((row) => row.state === 'In use' && row.placeId === placeId.value);
  const byDay = new Map(inUse?.map((row) => [row.day, row]));
  return Array.from(reports.value?.days ?? [], (day, index) => ({
    day,
    given: reports.value!.values[index],
    correction: byDay.get(day),
  })).reverse();
});

const showsRecord = ref(false);
const VIEWS = [
  { value: false, label: 'As reported' },
  { value: true, label: 'Corrections made' },
];
const reportColumns = computed(() => [
  { key: 'day', title: 'Report to', width: 130 },
  {
    key: 'given',
    title: signal.kind === 'cumulative' ? 'Running total' : 'Reported',
    width: 130,
    align: 'right' as const,
  },
  { key: 'value', title: 'Corrected to', width: 120, align: 'right' as const },
  { key: 'note', title: 'Why' },
  { key: 'action', title: 'Change', width: 120 },
]);
const recordColumns = computed(() => [
  { key: 'made', title: 'Made', width: 170 },
  { key: 'place', title: 'Place', width: 150 },
  ...reportColumns.value,
]);

const correcting = ref<{ day: Day; given: number }>();
const { error, run } = useAction();
</script>

<template>
  <div class="row">
    <ChoiceButtons v-model="showsRecord" label="Values shown" :options="VIEWS" />
    <ChoiceSelect
      v-if="!showsRecord"
      label="Place"
      size="medium"
      style="width: 220px"
      filterable
      :options="places"
      :model-value="placeId ?? null"
      @update:model-value="chosen = $event"
    />
    <p class="muted">A correction is kept beside the imported value, and can be withdrawn.</p>
  </div>
  <ErrorNote :message="error ?? loadError" />
  <LongTable
    v-if="showsRecord"
    label="Corrections"
    :columns="recordColumns"
    :rows="corrections?.toReversed() ?? []"
    :row-key="(row) => row.id"
    empty-text="No value has been corrected. Choose “As reported” to correct one."
  >
    <template #made="{ row }">{{ describeMoment(row.madeAt) }}</template>
    <template #place="{ row }"
      ><bdi>{{ nameOf(row.placeId) }}</bdi></template
    >
    <template #day="{ row }">{{ describeDay(row.day) }}</template>
    <template #given="{ row }">{{ formatNumber(row.given) }}</template>
    <template #value="{ row }">{{ describeValue(row.value) }}</template>
    <template #note="{ row }">
      <bdi>{{ row.note }}</bdi>
      <span v-if="row.state === 'Report revised since'" class="muted"> ({{ row.state }})</span>
    </template>
    <template #action="{ row }">
      <span v-if="row.withdrawnAt" class="muted" :title="describeMoment(row.withdrawnAt)">Withdrawn</span>
      <NButton v-else size="small" @click="run(() => call('corrections.withdraw', { id: row.id }))"
        >Withdraw</NButton
      >
    </template>
  </LongTable>
  <LongTable
    v-else
    label="Reported values"
    :columns="reportColumns"
    :rows
    :row-key="(row) => row.day"
    empty-text="This place has no reports."
  >
    <template #day="{ row }">{{ describeDay(row.day) }}</template>
    <template #given="{ row }">{{ formatNumber(row.given) }}</template>
    <template #value="{ row }"
      ><strong v-if="row.correction">{{ describeValue(row.correction.value) }}</strong></template
    >
    <template #note="{ row }"
      ><bdi>{{ row.correction?.note }}</bdi></template
    >
    <template #action="{ row }">
      <NButton size="small" @click="correcting = row">Correct…</NButton>
    </template>
  </LongTable>
  <CorrectionDialog
    v-if="correcting && placeId"
    :signal
    :place-id
    :place-name="nameOf(placeId)"
    :day="correcting.day"
    :given="correcting.given"
    @close="correcting = undefined"
  />
</template>
