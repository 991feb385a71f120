<script setup lang="ts">
import { computed } from 'vue';
import type { ImportInspection } from '../../domain/ingest.ts';
import DayField from '../components/DayField.vue';
import type { Answers } from './choices.ts';

const { inspection } = defineProps<{ inspection: ImportInspection }>();
const answers = defineModel<Answers>({ required: true });

const day = computed(() => answers.value.completeUntil ?? inspection.period?.lastDay);
</script>

<template>
  <div v-if="day !== undefined" class="row">
    <DayField
      label="Complete until"
      :model-value="day"
      @update:model-value="answers = { ...answers, completeUntil: $event }"
    />
    <p class="muted">Later days are left out, as cases still to be reported would look like a fall.</p>
  </div>
</template>

<style scoped>
.row {
  align-items: end;
}
</style>
