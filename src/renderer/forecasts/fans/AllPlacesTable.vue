<script setup lang="ts">
import { NButton } from 'naive-ui';
import { describeDay } from '../../../domain/day.ts';
import TermHint from '../../components/TermHint.vue';
import NumberTable from '../../components/NumberTable.vue';
import type { PlaceFan } from './fan.ts';
import { TERMS, type Measure } from './measure.ts';

defineProps<{ fans: PlaceFan[]; measure: Measure }>();
const emit = defineEmits<{ pick: [placeId: number] }>();
</script>

<template>
  <p class="muted">
    The <TermHint term="median" :explanation="TERMS.median" /> forecast, in {{ measure.unit }}, with the
    <TermHint term="95% interval" :explanation="TERMS.interval95" /> under it. Each date is the last day of
    its {{ measure.step }}.
  </p>
  <NumberTable label="Forecast numbers">
    <thead>
      <tr>
        <th class="name">Place</th>
        <th v-for="{ day } in fans[0].points" :key="day">{{ describeDay(day) }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ place, points } in fans" :key="place.id">
        <th scope="row">
          <NButton text type="primary" @click="emit('pick', place.id)">
            <bdi>{{ place.name }}</bdi>
          </NButton>
        </th>
        <td v-for="point in points" :key="point.day">
          {{ measure.format(point.median) }}
          <small class="muted">{{ measure.formatRange(point.low95, point.high95) }}</small>
        </td>
      </tr>
    </tbody>
  </NumberTable>
</template>

<style scoped>
bdi {
  line-height: 1.3;
  text-align: start;
  white-space: normal;
}

small {
  display: block;
  font-size: 12px;
  line-height: 1.2;
}
</style>
