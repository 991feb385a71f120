<script setup lang="ts">
import { describeDay } from '../../domain/day.ts';
import { alertsTable } from '../../domain/decision-tables.ts';
import { formatNumber } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import NumberTable from '../components/NumberTable.vue';
import PageButtons from '../components/PageButtons.vue';
import TermHint from '../components/TermHint.vue';
import { usePages } from '../composables/usePages.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';
import TableExport from './TableExport.vue';

const { signal, recent } = defineProps<{ signal: string; recent: boolean }>();

const project = useProjectStore();
const { data: view, error } = useQuery(() =>
  project.dataVersion ? call('decisions.alerts', { signal, recent }) : undefined,
);
const pages = usePages(() => view.value?.alerts ?? [], 6);
</script>

<template>
  <ErrorNote :message="error" />
  <section v-if="view" class="card stack">
    <div class="row">
      <h2>
        <TermHint
          term="Alerts"
          :explanation="`Counts more than three standard deviations above the mean of up to seven recent ${view.step}s (the EARS method).`"
        />
      </h2>
      <TableExport name="Alerts" :table="() => alertsTable(view!)" />
    </div>
    <p class="finding">{{ view.finding }}</p>
    <template v-if="view.alerts.length > 0">
      <p class="muted">
        {{ recent ? 'The last year’s alerts' : 'All alerts' }}, newest first. They are also marked on
        <RouterLink to="/data">each place’s curve</RouterLink>. “All places” leaves out any with a recent gap.
      </p>
      <NumberTable label="Alerts">
        <thead>
          <tr>
            <th class="name">Place</th>
            <th>{{ view.step === 'day' ? 'Day' : `The ${view.step} to` }}</th>
            <th>Reported</th>
            <th>Recent mean</th>
            <th>Alert above</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="alert in pages.shown" :key="`${alert.placeId} ${alert.day}`">
            <th scope="row">
              <bdi>{{ alert.placeId === null ? 'All places' : alert.name }}</bdi>
            </th>
            <td>{{ describeDay(alert.day) }}</td>
            <td>{{ formatNumber(alert.observed) }}</td>
            <td>{{ formatNumber(alert.expected) }}</td>
            <td>{{ formatNumber(alert.limit) }}</td>
          </tr>
        </tbody>
      </NumberTable>
      <PageButtons :pages />
    </template>
  </section>
</template>
