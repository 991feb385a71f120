<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { decisionsTable } from '../../domain/decision-tables.ts';
import { countsEvents, formatChance, type DecisionsView } from '../../domain/decisions.ts';
import { RATE_BASE } from '../../domain/place.ts';
import { formatNumber } from '../../domain/words.ts';
import ErrorNote from '../components/ErrorNote.vue';
import NumberTable from '../components/NumberTable.vue';
import PageButtons from '../components/PageButtons.vue';
import SelectField from '../components/SelectField.vue';
import TermHint from '../components/TermHint.vue';
import AmountField from './AmountField.vue';
import TableExport from './TableExport.vue';
import { usePlaceRows } from './usePlaceRows.ts';
import { useSettings } from './useSettings.ts';

const { view, ahead } = defineProps<{ view: DecisionsView; ahead: number }>();
const emit = defineEmits<{ saved: [] }>();

const { error, save } = useSettings(() => emit('saved'));
const unit = ref<'count' | 'rate'>('count');
watch(
  () => view.threshold,
  (threshold) => threshold && (unit.value = threshold.rate ? 'rate' : 'count'),
  { immediate: true },
);

const setThreshold = (value: number | null) =>
  save({
    signal: view.signal.name,
    threshold: { step: view.step, value, rate: value !== null && unit.value === 'rate' },
  });

const columns = computed(() => (view.threshold ? (['passing', 'rising'] as const) : (['rising'] as const)));
const pages = usePlaceRows(
  () => ({ view, ahead }),
  (prospect) => prospect[columns.value[0]] ?? 0,
);
</script>

<template>
  <section class="card stack">
    <div class="row">
      <h2>Where to act</h2>
      <TableExport name="Chances and needs" :table="() => decisionsTable(view)" />
    </div>
    <p class="finding">{{ view.findings[ahead].chances }}</p>
    <div class="row">
      <AmountField
        :label="`Threshold for one place in a ${view.step}`"
        optional
        :width="250"
        :value="view.threshold?.value ?? null"
        @change="setThreshold"
        @clear="setThreshold(null)"
      />
      <SelectField
        v-if="countsEvents(view.signal)"
        v-model="unit"
        label="Counted in"
        :options="[
          { value: 'count', label: view.signal.name },
          { value: 'rate', label: `per ${formatNumber(RATE_BASE)} people` },
        ]"
        @update:model-value="setThreshold(view.threshold?.value ?? null)"
      />
      <p v-if="!view.threshold" class="muted">Type a threshold to see each place’s chance of passing it.</p>
    </div>
    <ErrorNote :message="error" />
    <NumberTable label="Chances">
      <thead>
        <tr>
          <th class="name">Place</th>
          <th>Latest {{ view.step }}</th>
          <th>Forecast (median)</th>
          <th v-if="view.threshold">Chance of passing the threshold</th>
          <th>
            <TermHint
              term="Chance of a rise"
              :explanation="`The chance of more than was reported in the latest ${view.step}.`"
            />
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ placeId, name, latest, prospects } in pages.shown" :key="placeId ?? 0">
          <th scope="row">
            <bdi>{{ name }}</bdi>
          </th>
          <td>{{ latest === null ? 'Unknown' : formatNumber(latest) }}</td>
          <td>{{ formatNumber(prospects[ahead].forecast.median) }}</td>
          <td v-for="column in columns" :key="column">
            <template v-if="placeId !== null || column === 'rising' || view.threshold?.rate">
              {{ formatChance(prospects[ahead][column]) }}
              <span class="bar" :style="{ '--share': `${100 * (prospects[ahead][column] ?? 0)}%` }" />
            </template>
          </td>
        </tr>
      </tbody>
    </NumberTable>
    <PageButtons :pages />
  </section>
</template>

<style scoped>
.bar {
  display: inline-block;
  width: 90px;
  height: 8px;
  margin-inline-start: 8px;
  border-radius: 4px;
  background: linear-gradient(to right, var(--accent) var(--share), var(--border) var(--share));
}
</style>
