<script setup lang="ts">
import { NButton, NModal } from 'naive-ui';
import ErrorNote from '../components/ErrorNote.vue';
import { useAction } from '../composables/useAction.ts';

/** Closes once `action` succeeds, and stays open with the reason if it fails. */
const { action } = defineProps<{
  title: string;
  label: string;
  action: () => Promise<unknown>;
  disabled?: boolean;
}>();
const emit = defineEmits<{ close: [] }>();
const { busy, error, run } = useAction();

async function confirm(): Promise<void> {
  await run(action);
  if (!error.value) emit('close');
}
</script>

<template>
  <NModal show @update:show="emit('close')">
    <div class="card dialog" role="dialog" aria-modal="true" :aria-label="title">
      <form class="stack" @submit.prevent="confirm">
        <h2 dir="auto">{{ title }}</h2>
        <slot />
        <ErrorNote :message="error" />
        <div class="row">
          <NButton class="push" @click="emit('close')">Cancel</NButton>
          <NButton type="primary" :loading="busy" :disabled attr-type="submit">{{ label }}</NButton>
        </div>
      </form>
    </div>
  </NModal>
</template>

<style scoped>
.dialog {
  width: 540px;
}
</style>
