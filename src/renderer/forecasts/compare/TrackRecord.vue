<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { describeDay } from '../../../domain/day.ts';
import { recordTable } from '../../../domain/record.ts';
import { call } from '../../api.ts';
import ErrorNote from '../../components/ErrorNote.vue';
import NumberTable from '../../components/NumberTable.vue';
import PageButtons from '../../components/PageButtons.vue';
import ScreenPage from '../../components/ScreenPage.vue';
import TermHint from '../../components/TermHint.vue';
import { usePages } from '../../composables/usePages.ts';
import { useQuery } from '../../composables/useQuery.ts';
import NoDataYet from '../../data/NoDataYet.vue';
import SignalSelect from '../../data/SignalSelect.vue';
import { useSeriesStore } from '../../stores/series.ts';
import CalibrationChart from './CalibrationChart.vue';
import { SCORE_COLUMNS } from './scores.ts';

const series = useSeriesStore();
const { data: record, error } = useQuery(
  () => series.signal && call('record.view', { signal: series.signal.name }),
);
const table = computed(() => record.value && recordTable(record.value));
const pages = usePages(
  () => table.value?.rows.map((cells, index) => ({ cells, ...record.value!.entries[index] })) ?? [],
  15,
);
const calibration = computed(() =>
  record.value?.totals.flatMap(({ model, step, comparison }) =>
    comparison.calibration
      .filter((one) => one.model === model)
      .map((one) => ({ ...one, title: `${one.title}, by ${step}` })),
  ),
);
const explanationOf = (header: string) => SCORE_COLUMNS.find(({ term }) => term === header)?.explanation;
/** The date, model, step and status. */
const TEXT_COLUMNS = 4;
</script>

<template>
  <ScreenPage title="Track record">
    <template #actions>
      <SignalSelect />
      <NButton @click="$router.push('/forecasts')">Back to forecasts</NButton>
    </template>
    <NoDataYet v-if="!series.signal" />
    <ErrorNote :message="error" />
    <template v-if="record && table">
      <p class="finding" role="status">{{ record.headline }}</p>
      <p v-if="record.totals.length === 0" class="muted">
        To see now how well each model would have done,
        <RouterLink to="/forecasts/compare">test the models on past dates</RouterLink>.
      </p>
      <CalibrationChart v-if="calibration?.length" :calibration />
      <section v-if="table.rows.length > 0" class="card stack">
        <div class="row">
          <span class="muted">
            Newest first. A forecast made afterwards, for a past date, is scored but does not count as issued.
          </span>
          <PageButtons class="push" :pages="pages" />
        </div>
        <NumberTable label="Issued forecasts">
          <thead>
            <tr>
              <th
                v-for="(header, column) in table.headers"
                :key="header"
                :class="{ name: column < TEXT_COLUMNS }"
              >
                <TermHint v-if="explanationOf(header)" :term="header" :explanation="explanationOf(header)!" />
                <template v-else>{{ header }}</template>
              </th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ runId, origin, cells: [, ...cells] } in pages.shown" :key="runId">
              <th scope="row">
                <RouterLink :to="{ path: '/forecasts', query: { run: runId } }">{{
                  describeDay(origin)
                }}</RouterLink>
              </th>
              <td v-for="(cell, column) in cells" :key="column" :class="{ name: column + 1 < TEXT_COLUMNS }">
                {{ cell || '–' }}
              </td>
            </tr>
          </tbody>
        </NumberTable>
      </section>
    </template>
  </ScreenPage>
</template>
