<script setup lang="ts">
import { NButton } from 'naive-ui';
import { decisionsTable } from '../../domain/decision-tables.ts';
import { STARTING_CARE, type Care, type DecisionsView } from '../../domain/decisions.ts';
import { formatNumber } from '../../domain/words.ts';
import ErrorNote from '../components/ErrorNote.vue';
import NumberTable from '../components/NumberTable.vue';
import PageButtons from '../components/PageButtons.vue';
import CareFields from './CareFields.vue';
import TableExport from './TableExport.vue';
import { usePlaceRows } from './usePlaceRows.ts';
import { useSettings } from './useSettings.ts';

const { view, ahead } = defineProps<{ view: DecisionsView; ahead: number }>();
const emit = defineEmits<{ saved: [] }>();

const { error, save } = useSettings(() => emit('saved'));
const setCare = (care: Care) => save({ signal: view.signal.name, care });

const pages = usePlaceRows(() => ({ view, ahead }));
</script>

<template>
  <section class="card stack">
    <div class="row">
      <h2>Beds and supplies</h2>
      <TableExport v-if="view.settings.care" name="Needs and chances" :table="() => decisionsTable(view)" />
    </div>
    <template v-if="view.settings.care">
      <p class="finding">{{ view.findings[ahead].needs }}</p>
      <p dir="auto">{{ view.assumptions }}</p>
      <CareFields :key="view.signal.name" :care="view.settings.care" @change="setCare" />
      <ErrorNote :message="error" />
      <NumberTable label="Needs">
        <thead>
          <tr>
            <th class="name" rowspan="2">Place</th>
            <th
              v-for="(name, item) in [`New ${view.signal.name}`, ...view.needNames]"
              :key="item"
              colspan="2"
            >
              <bdi>{{ name }}</bdi>
            </th>
          </tr>
          <tr>
            <template v-for="item in view.needNames.length + 1" :key="item">
              <th>Median</th>
              <th>Cautious</th>
            </template>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ placeId, name, prospects } in pages.shown" :key="placeId ?? 0">
            <th scope="row">
              <bdi>{{ name }}</bdi>
            </th>
            <template
              v-for="(need, item) in [prospects[ahead].forecast, ...prospects[ahead].needs]"
              :key="item"
            >
              <td>{{ formatNumber(need.median) }}</td>
              <td>
                <b>{{ formatNumber(need.cautious) }}</b>
              </td>
            </template>
          </tr>
        </tbody>
      </NumberTable>
      <PageButtons :pages />
      <p class="muted">
        Supplies are for that one {{ view.step }}. Beds are those in use on an average day, so a busy day
        needs more.
        <template v-if="view.whole">
          The cautious figure for all places is not the sum of the rows, since places seldom all run high at
          once.
        </template>
      </p>
    </template>
    <div v-else class="row">
      <p class="muted">If {{ view.signal.name }} counts patients, EpiDesk can work out what they need.</p>
      <NButton @click="setCare(STARTING_CARE)">Plan beds and supplies</NButton>
    </div>
  </section>
</template>
