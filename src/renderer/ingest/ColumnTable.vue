<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import type { ColumnReading, ImportInspection } from '../../domain/ingest.ts';
import type { SignalKind } from '../../domain/signal.ts';
import { counted } from '../../domain/words.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import TermHint from '../components/TermHint.vue';
import { capitalised } from '../words.ts';
import { columnUse, spreadColumns, withAnswer, withColumn, type Answers } from './choices.ts';
import TextField from './TextField.vue';

const { inspection, takesSignals } = defineProps<{ inspection: ImportInspection; takesSignals: boolean }>();
const answers = defineModel<Answers>({ required: true });

const UNUSED = 'unused';
const ROLE_TITLES: Partial<Record<string, string>> = {
  location: 'Place name',
  code: 'Place code',
  group: 'Age or sex group',
  parent: 'Larger area',
  start: 'Start date',
  day: 'Day of month',
  week: 'Week number',
  variable: 'Signal names',
  issued: 'Issue date',
  labels: 'Labels',
  mark: 'Label mark',
  signal: 'Counts',
  [UNUSED]: 'Not used',
};
const KINDS: { value: SignalKind; label: string }[] = [
  { value: 'new', label: 'New counts' },
  { value: 'cumulative', label: 'Running totals' },
  { value: 'level', label: 'Levels' },
];
const KINDS_EXPLAINED =
  'New counts belong to one day, week or month each. Running totals add up everything since the outbreak began. Levels are how many there are at one time, such as beds in use.';

const roleOptions = computed(() =>
  [UNUSED, ...(takesSignals ? ['signal'] : []), ...inspection.roles].map((value) => ({
    value,
    label: ROLE_TITLES[value] ?? capitalised(value),
  })),
);
const namedInRows = computed(() => inspection.columns.some(({ role }) => role === 'variable'));
const hasSignals = computed(() => inspection.columns.some((column) => column.signal));

/** The first of the spread columns stands for them all. */
const spread = computed(() => spreadColumns(inspection));
const listedColumns = computed(() => {
  const rest = new Set(spread.value.slice(1));
  return inspection.columns.filter((column) => !rest.has(column));
});

/** Among many columns, those in use would be lost. They always show, since they are what is imported. */
const MOST_COLUMNS = 12;
const showAll = ref(false);
const shown = computed(() => {
  const columns = listedColumns.value;
  if (showAll.value || columns.length <= MOST_COLUMNS) return columns;
  const unused = columns.filter(({ role }) => role === null);
  const hidden = new Set(unused.slice(Math.max(0, MOST_COLUMNS - 2 - (columns.length - unused.length))));
  return columns.filter((column) => !hidden.has(column));
});

/** Two columns cannot have one name, and a signal cannot have a role's. */
function freeName(column: ColumnReading, wanted: string): string {
  const others = listedColumns.value.filter((other) => other !== column).map(columnUse);
  const taken = new Set([...inspection.roles, ...others]);
  const stem = (wanted || column.header).trim().toLowerCase() || 'count';
  let name = stem;
  for (let copy = 2; taken.has(name); copy++) name = `${stem} ${copy}`;
  return name;
}

function nameSignal(column: ColumnReading, wanted: string): void {
  answers.value = withColumn(answers.value, inspection, column, freeName(column, wanted));
}

function setRole(column: ColumnReading, role: string | null): void {
  if (role === 'signal') nameSignal(column, '');
  else answers.value = withColumn(answers.value, inspection, column, role === UNUSED ? null : role);
}

function setKind(name: string, kind: SignalKind | null): void {
  if (kind) answers.value = withAnswer(answers.value, { countsBySignal: { [name]: kind } });
}
</script>

<template>
  <section v-if="inspection.columns.length > 0" class="card" aria-label="Columns">
    <table class="plain-table">
      <thead>
        <tr>
          <th>Column in the file</th>
          <th class="role">Holds</th>
          <template v-if="hasSignals">
            <th class="name">Called</th>
            <th class="kind"><TermHint term="Kind of numbers" :explanation="KINDS_EXPLAINED" /></th>
          </template>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(column, index) in shown" :key="`${index} ${column.header}`">
          <td :class="{ muted: column.role === null }">
            <p class="one-line" :title="column.header">
              <bdi :class="{ used: column.role !== null }">{{ column.header }}</bdi>
              <template v-if="column === spread[0]">
                and {{ counted(spread.length - 1, 'more column') }}</template
              >
            </p>
            <p class="one-line muted examples">
              <bdi v-for="(example, order) in column.examples" :key="order">{{ example }}</bdi>
            </p>
          </td>
          <td>
            <ChoiceSelect
              :label="`What ${column.header} holds`"
              :model-value="column.role ?? UNUSED"
              :options="roleOptions"
              :disabled="column === spread[0]"
              @update:model-value="setRole(column, $event)"
            />
          </td>
          <template v-if="column.signal && namedInRows">
            <td class="muted">As in each row</td>
            <td>
              <ChoiceSelect
                :label="`Kind of numbers in ${column.header}`"
                placeholder="Each its own"
                clearable
                :model-value="answers.counts ?? null"
                :options="KINDS"
                @update:model-value="
                  answers = { ...answers, counts: $event ?? undefined, countsBySignal: undefined }
                "
              />
            </td>
          </template>
          <template v-else-if="column.signal">
            <td>
              <TextField
                :label="`Name for ${column.header}`"
                :value="column.signal.name"
                @change="nameSignal(column, $event)"
              />
            </td>
            <td>
              <ChoiceSelect
                :label="`Kind of numbers in ${column.header}`"
                placeholder="Choose"
                :status="column.signal.kind ? undefined : 'warning'"
                :model-value="column.signal.kind"
                :options="KINDS"
                @update:model-value="setKind(column.signal.name, $event)"
              />
            </td>
          </template>
          <td v-else-if="hasSignals" colspan="2"></td>
        </tr>
      </tbody>
    </table>
    <NButton v-if="shown.length < listedColumns.length" size="small" quaternary @click="showAll = true">
      Show {{ counted(listedColumns.length - shown.length, 'more unused column') }}
    </NButton>
  </section>
</template>

<style scoped>
.card {
  padding-block: 8px;
}

table {
  table-layout: fixed;
  line-height: 1.3;
}

.role {
  width: 146px;
}

.name {
  width: 124px;
}

.kind {
  width: 156px;
}

.used {
  font-weight: 600;
}

.examples {
  font-size: 12px;
}

.examples bdi {
  display: inline-block;
  margin-right: 10px;
}
</style>
