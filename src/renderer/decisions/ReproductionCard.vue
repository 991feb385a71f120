<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { useRoute } from 'vue-router';
import { reproductionTable } from '../../domain/decision-tables.ts';
import {
  describeEstimate,
  SERIAL_INTERVALS,
  serialIntervalOf,
  type Disease,
  type SerialInterval,
} from '../../domain/decisions.ts';
import { formatNumber } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import NumberTable from '../components/NumberTable.vue';
import PageButtons from '../components/PageButtons.vue';
import SelectField from '../components/SelectField.vue';
import TermHint from '../components/TermHint.vue';
import { useLinkedPlace } from '../composables/useLinkedPlace.ts';
import { usePages } from '../composables/usePages.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';
import AmountField from './AmountField.vue';
import ReproductionChart from './ReproductionChart.vue';
import TableExport from './TableExport.vue';
import { useSettings } from './useSettings.ts';

const { signal, recent } = defineProps<{ signal: string; recent: boolean }>();

const project = useProjectStore();
const {
  data: view,
  error,
  reload,
} = useQuery(() => (project.dataVersion ? call('decisions.reproduction', { signal, recent }) : undefined));
const { error: refusal, save } = useSettings(reload);

/** Two fields may be edited before the estimates come back, so the other value is the stored one. */
async function setInterval(change: Partial<SerialInterval>): Promise<void> {
  const { settings } = await call('decisions.settings', { signal });
  await save({ signal, serialInterval: { ...settings.serialInterval, ...change } });
}

const OWN = 'Your own values';
const diseases = Object.entries(SERIAL_INTERVALS).map(([value, interval]) => ({
  value,
  label: interval.title,
  ...interval,
}));
const disease = computed(() => {
  const { mean, deviation } = view.value?.serialInterval ?? {};
  return diseases.find((one) => one.mean === mean && one.deviation === deviation)?.value ?? OWN;
});

const chosenId = ref(useLinkedPlace() ?? null);
const rows = computed(() => {
  if (!view.value) return [];
  const ranked = view.value.places.toSorted((one, other) => (other.low.at(-1) || 0) - (one.low.at(-1) || 0));
  return ranked.length === 1 ? ranked : [{ ...view.value.whole, name: 'All places' }, ...ranked];
});
const chosen = computed(() => rows.value.find(({ placeId }) => placeId === chosenId.value) ?? rows.value[0]);
const pages = usePages(() => rows.value, 8);

// The card lies below the first screenful.
const card = useTemplateRef('card');
if (useRoute().hash === '#reproduction') watch(card, (element) => element?.scrollIntoView(), { once: true });
</script>

<template>
  <ErrorNote :message="error" />
  <section v-if="view" ref="card" class="card stack">
    <div class="row">
      <h2>
        <TermHint
          term="Reproduction number"
          explanation="How many new cases each case causes, on average. Above 1, the outbreak grows."
        />
      </h2>
      <TableExport name="Reproduction numbers" :table="() => reproductionTable(view!)" />
    </div>
    <p class="finding">{{ view.finding }}</p>
    <div class="row">
      <SelectField
        label="Starting values for"
        :options="diseases"
        :model-value="disease"
        @update:model-value="setInterval(serialIntervalOf($event as Disease))"
      />
      <AmountField
        label="Serial interval (days)"
        :value="view.serialInterval.mean"
        @change="setInterval({ mean: $event })"
      />
      <AmountField
        label="Standard deviation (days)"
        :width="190"
        :value="view.serialInterval.deviation"
        @change="setInterval({ deviation: $event })"
      />
      <TermHint
        term="What is the serial interval?"
        explanation="The mean time from one person falling ill to the falling ill of someone whom they infect."
      />
    </div>
    <ErrorNote :message="refusal" />
    <div class="side-by-side">
      <ReproductionChart :view :place="chosen" />
      <div class="stack">
        <NumberTable label="Reproduction numbers">
          <thead>
            <tr>
              <th class="name">Place</th>
              <th>
                New <bdi>{{ signal }}</bdi>
              </th>
              <th>Latest (95% interval)</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ placeId, name, latest } in pages.shown" :key="placeId ?? 0">
              <th scope="row">
                <NButton text type="primary" @click="chosenId = placeId"
                  ><bdi>{{ name }}</bdi></NButton
                >
              </th>
              <td>{{ latest.cases === null ? '' : formatNumber(latest.cases) }}</td>
              <td>{{ describeEstimate(latest) }}</td>
            </tr>
          </tbody>
        </NumberTable>
        <PageButtons :pages />
      </div>
    </div>
    <p class="muted">{{ view.note }}</p>
  </section>
</template>
