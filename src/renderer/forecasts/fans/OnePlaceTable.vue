<script setup lang="ts">
import TermHint from '../../components/TermHint.vue';
import NumberTable from '../../components/NumberTable.vue';
import { capitalised, describePeriod } from '../../words.ts';
import type { PlaceFan } from './fan.ts';
import { TERMS, type Measure } from './measure.ts';

defineProps<{ fan: PlaceFan; measure: Measure }>();
</script>

<template>
  <NumberTable label="Forecast numbers">
    <thead>
      <tr>
        <th class="name">{{ capitalised(measure.unit) }}</th>
        <th><TermHint term="Median" :explanation="TERMS.median" /></th>
        <th><TermHint term="50% interval" :explanation="TERMS.interval50" /></th>
        <th><TermHint term="95% interval" :explanation="TERMS.interval95" /></th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="point in fan.points" :key="point.day">
        <th scope="row">{{ describePeriod(point.day, measure.step) }}</th>
        <td>{{ measure.format(point.median) }}</td>
        <td>{{ measure.formatRange(point.low50, point.high50) }}</td>
        <td>{{ measure.formatRange(point.low95, point.high95) }}</td>
      </tr>
    </tbody>
  </NumberTable>
</template>
