<script setup lang="ts">
import { NSpin } from 'naive-ui';
import { computed } from 'vue';
import { formatPercent, formatSigned } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';

const { train, documentId } = defineProps<{ train: string; documentId: number }>();

const FEWEST_LABELS = 3;

const { data, error } = useQuery(() => call('classify.explain', { train, documentId }));
const labels = computed(() =>
  data.value?.labels.filter(({ probability }, rank) => rank < FEWEST_LABELS || probability >= 0.5),
);
</script>

<template>
  <ErrorNote :message="error" />
  <table v-if="labels" class="plain-table" aria-label="Likeliest labels, and why">
    <thead>
      <tr>
        <th>Label</th>
        <th>Chance</th>
        <th>Topics behind it (log odds)</th>
        <th>Words behind it</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ name, probability, topics, words } in labels" :key="name">
        <td>
          <bdi>{{ name }}</bdi>
        </td>
        <td>{{ formatPercent(probability) }}</td>
        <td>
          <p v-for="topic in topics.slice(0, 3)" :key="topic.id">
            {{ topic.id }}. <bdi>{{ topic.name }}</bdi>
            <span class="muted">{{ ` ${formatSigned(Number(topic.weight.toFixed(2)))}` }}</span>
          </p>
        </td>
        <td dir="auto">{{ words.map(({ word }) => word).join(', ') || '–' }}</td>
      </tr>
    </tbody>
  </table>
  <NSpin v-else-if="!error" size="small" aria-label="Loading" />
</template>

<style scoped>
td {
  vertical-align: top;
}
</style>
