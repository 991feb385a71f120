<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import { FAMILY_TITLES, type IndexOutline } from '../../domain/synthetic-index.ts';
import { counted, formatPercent } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import NumberTable from '../components/NumberTable.vue';
import { overTime, partLine, tableOf, valueAxis, type Column } from './lines.ts';
import { formatChange, formatKnown, formatPoints } from './words.ts';

const { result } = defineProps<{ result: IndexOutline }>();

const signals = computed(() =>
  result.inputs.map(({ name, contribution }) => ({ name, values: contribution })),
);
const families = computed(() =>
  result.families.map(({ family, index }) => ({ name: FAMILY_TITLES[family], values: index })),
);

const memberCount = computed(() => result.families.reduce((count, { members }) => count + members, 0));

function optionOf(columns: Column[], unit: string): EChartsOption {
  return {
    ...overTime(result, columns),
    yAxis: valueAxis(unit),
    series: columns.map((column, at) => partLine(result.days, column, at)),
  };
}
const signalOption = computed(() => optionOf(signals.value, 'Index points above or below 100'));
const familyOption = computed(() => optionOf(families.value, 'Index points'));
</script>

<template>
  <div class="side-by-side">
    <section class="card stack">
      <ChartFrame
        title="What each signal contributes"
        :option="signalOption"
        :table="() => tableOf(result.days, signals)"
      />
      <NumberTable label="Signals">
        <thead>
          <tr>
            <th class="name">Signal, whole area</th>
            <th>Latest {{ result.step }}</th>
            <th>Points added now</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ name, reported, contribution } in result.inputs" :key="name">
            <th scope="row">
              <bdi>{{ name }}</bdi>
            </th>
            <td>{{ formatKnown(reported.at(-1)) }}</td>
            <td>{{ formatKnown(contribution.at(-1), formatChange) }}</td>
          </tr>
        </tbody>
      </NumberTable>
    </section>
    <section v-if="families.length > 0" class="card stack">
      <ChartFrame
        title="What each family of models contributes"
        :option="familyOption"
        :table="() => tableOf(result.days, families)"
      />
      <NumberTable label="Families">
        <thead>
          <tr>
            <th class="name">Family</th>
            <th>Members</th>
            <th>Weight</th>
            <th>Its index now</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ family, members, index } in result.families" :key="family">
            <th scope="row">{{ FAMILY_TITLES[family] }}</th>
            <td>{{ members }}</td>
            <td>{{ formatKnown(members / memberCount, formatPercent) }}</td>
            <td>{{ formatKnown(index.at(-1), formatPoints) }}</td>
          </tr>
        </tbody>
      </NumberTable>
    </section>
  </div>
  <section class="card stack" aria-label="About this index">
    <h2>About this index</h2>
    <p v-for="note in result.notes" :key="note" dir="auto">{{ note }}</p>
    <p v-if="result.failures.length === 0">No member was left out.</p>
    <details v-else>
      <summary>{{ counted(result.failures.length, 'member') }} left out</summary>
      <ul>
        <li v-for="({ member, reason }, at) in result.failures" :key="at">
          <strong>{{ member }}:</strong> {{ reason }}
        </li>
      </ul>
    </details>
  </section>
</template>
