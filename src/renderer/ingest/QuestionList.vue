<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import type { ImportChoices, ImportQuestion } from '../../domain/ingest.ts';

defineProps<{ questions: ImportQuestion[] }>();
const emit = defineEmits<{ answer: [choices: Partial<ImportChoices>] }>();
</script>

<template>
  <NAlert v-for="{ message, answers } in questions" :key="message" type="warning">
    <div class="stack">
      <p class="message">{{ message }}</p>
      <div v-if="answers.length > 0" class="row">
        <NButton
          v-for="{ label, choices } in answers"
          :key="label"
          size="small"
          @click="emit('answer', choices)"
        >
          {{ label }}
        </NButton>
      </div>
    </div>
  </NAlert>
</template>

<style scoped>
.message {
  overflow-wrap: anywhere;
  white-space: pre-line;
}

.n-button {
  background: var(--surface);
}
</style>
