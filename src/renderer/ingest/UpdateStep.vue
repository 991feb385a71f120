<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { ImportInspection, ImportKind } from '../../domain/ingest.ts';
import { listed } from '../../domain/words.ts';
import type { Answers } from './choices.ts';
import CompleteUntil from './CompleteUntil.vue';

const { inspection } = defineProps<{ inspection: ImportInspection; kind: ImportKind }>();
const answers = defineModel<Answers>({ required: true });
const emit = defineEmits<{ review: [] }>();

const newPlaces = computed(() =>
  inspection.places
    .filter(({ outcome }) => outcome === 'new')
    .map(({ name, suggestion }) => (suggestion === null ? name : `${name} (perhaps ${suggestion})`)),
);
</script>

<template>
  <div class="row">
    <p class="muted">
      <bdi>{{ listed(inspection.fileNames, 2) }}</bdi> is read with the choices made for
      <bdi>{{ inspection.reused }}</bdi>.
    </p>
    <NButton size="small" class="push" @click="emit('review')">Change the choices…</NButton>
  </div>
  <p v-if="newPlaces.length > 0" class="new-places">
    Not in the project yet: <bdi>{{ listed(newPlaces, 8) }}</bdi>. To merge a name into another place, change
    the choices.
  </p>
  <CompleteUntil v-if="kind === 'line-list'" v-model="answers" :inspection />
</template>

<style scoped>
.new-places {
  color: var(--warning);
  font-weight: 600;
}
</style>
