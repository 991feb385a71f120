<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui';
import { ref, useTemplateRef, watch } from 'vue';
import { describeDecision } from '../../domain/labelling.ts';
import type { LabelDecision } from '../../domain/labels.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';

const props = defineProps<{ collection: string; annotator: string }>();
defineEmits<{ open: [decision: LabelDecision] }>();

const onlySkipped = ref(false);
const offset = ref(0);
const table = useTemplateRef('table');
const { data, error } = useQuery(() =>
  call('labelling.history', { ...props, onlySkipped: onlySkipped.value, offset: offset.value }),
);
watch(onlySkipped, () => (offset.value = 0));
watch(data, () => table.value?.querySelector('button')?.focus(), { flush: 'post' });
</script>

<template>
  <ErrorNote :message="error" />
  <section v-if="data" class="card stack" aria-label="History">
    <div class="row">
      <h2>Your decisions, newest first</h2>
      <NCheckbox v-model:checked="onlySkipped" class="push">Only skipped</NCheckbox>
      <NButton v-if="offset" size="small" @click="offset = 0">Newest</NButton>
      <NButton v-if="data.nextOffset" size="small" @click="offset = data.nextOffset">Older</NButton>
    </div>
    <p v-if="data.decisions.length === 0" class="muted">None yet. Press H to go back to the articles.</p>
    <table v-else ref="table" class="plain-table">
      <thead>
        <tr>
          <th>Article</th>
          <th>Decision</th>
          <th>Note</th>
          <th><span class="visually-hidden">Action</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="decision in data.decisions" :key="decision.key">
          <td dir="auto">{{ decision.excerpt }}</td>
          <td dir="auto">{{ describeDecision(decision) }}</td>
          <td dir="auto">{{ decision.note }}</td>
          <td><NButton size="small" @click="$emit('open', decision)">Revise</NButton></td>
        </tr>
      </tbody>
    </table>
  </section>
</template>
