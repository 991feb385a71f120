<script setup lang="ts">
import { describeDay } from '../../domain/day.ts';
import type { ImportInspection } from '../../domain/ingest.ts';
import { formatNumber } from '../../domain/words.ts';
import PageButtons from '../components/PageButtons.vue';
import { usePages } from '../composables/usePages.ts';

const { differences } = defineProps<{ differences: NonNullable<ImportInspection['differences']> }>();

const pages = usePages(() => differences.revisions, 6);
</script>

<template>
  <section class="card stack" aria-label="What is new">
    <div class="row figures">
      <p v-for="(title, key) in { added: 'new', revised: 'revised', unchanged: 'unchanged' }" :key>
        <strong>{{ formatNumber(differences[key]) }}</strong> {{ title }}
      </p>
      <p v-if="differences.revised > differences.revisions.length" class="muted">
        The {{ differences.revisions.length }} largest revisions are listed.
      </p>
      <PageButtons class="push" :pages />
    </div>
    <table v-if="differences.revised > 0" class="plain-table" aria-label="Revised values">
      <thead>
        <tr>
          <th>Place</th>
          <th>Signal</th>
          <th>Date</th>
          <th class="number">Was</th>
          <th class="number">Now</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ place, signal, day, before, after }, index) in pages.shown" :key="index">
          <td>
            <bdi>{{ place }}</bdi>
          </td>
          <td>
            <bdi>{{ signal }}</bdi>
          </td>
          <td>{{ describeDay(day) }}</td>
          <td class="number muted">{{ formatNumber(before) }}</td>
          <td class="number">{{ formatNumber(after) }}</td>
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped>
.figures {
  align-items: baseline;
  column-gap: 20px;
}

strong {
  font-size: 19px;
  font-weight: 600;
}

.plain-table .number {
  text-align: right;
}
</style>
