<script setup lang="ts">
import { NButton, NStep, NSteps } from 'naive-ui';
import { nextTick, onMounted, useTemplateRef, watch } from 'vue';
import ErrorNote from './ErrorNote.vue';

const {
  step,
  busy,
  error = null,
  canNext = true,
  nextLabel = 'Next',
} = defineProps<{
  title: string;
  steps: readonly string[];
  /** The index of the current step, from 0. */
  step: number;
  busy?: boolean;
  error?: string | null;
  canNext?: boolean;
  nextLabel?: string;
  /** The work is done, so there is nothing to go back to or to cancel. */
  finished?: boolean;
}>();
const emit = defineEmits<{ back: []; next: []; cancel: [] }>();

/** Controls for which Enter has a meaning of its own. */
const TAKES_ENTER =
  'button, a, summary, select, textarea, [role="switch"], [role="checkbox"], .n-select, .n-date-picker, .n-input-number';

async function onEnter(event: KeyboardEvent): Promise<void> {
  if (event.repeat || event.isComposing || (event.target as Element).closest(TAKES_ENTER)) return;
  // A field hands over what was typed when it loses focus.
  focusBody();
  await nextTick();
  if (canNext && !busy) emit('next');
}

const body = useTemplateRef('body');

function focusBody(): void {
  body.value?.focus({ preventScroll: true });
}

onMounted(focusBody);
watch(
  () => step,
  () => {
    body.value?.scrollTo(0, 0);
    focusBody();
  },
  { flush: 'post' },
);
// An answered question takes its buttons away, and the focus with them.
watch(
  () => busy,
  () =>
    (document.activeElement === document.body || document.activeElement?.matches(':disabled')) && focusBody(),
  { flush: 'post' },
);
</script>

<template>
  <section class="wizard" :aria-label="title" @keydown.enter="onEnter">
    <header class="stack">
      <h1>{{ title }}</h1>
      <p v-if="steps.length === 1" class="muted">{{ steps[0] }}.</p>
      <NSteps v-else :current="step + 1" size="small" aria-hidden="true">
        <NStep v-for="name in steps" :key="name" :title="name" />
      </NSteps>
    </header>
    <div
      ref="body"
      class="body stack"
      role="group"
      tabindex="-1"
      :aria-label="`Step ${step + 1} of ${steps.length}: ${steps[step]}`"
      :aria-busy="busy"
    >
      <slot />
    </div>
    <footer class="stack">
      <ErrorNote :message="error" />
      <div class="row">
        <NButton v-if="!finished" quaternary @click="emit('cancel')">Cancel</NButton>
        <span class="muted push" role="status"><slot name="status" /></span>
        <NButton v-if="!finished && step > 0" :disabled="busy" @click="emit('back')">Back</NButton>
        <NButton
          type="primary"
          class="next"
          :loading="busy"
          :disabled="!canNext || busy"
          @click="emit('next')"
        >
          {{ nextLabel }}
        </NButton>
      </div>
    </footer>
  </section>
</template>

<style scoped>
.wizard {
  display: flex;
  flex-direction: column;
  height: 100%;
}

header {
  padding: 16px 24px 12px;
}

.body {
  flex: 1;
  overflow: auto;
  padding: 4px 24px 16px;
}

.body > :deep(*) {
  flex-shrink: 0;
}

footer {
  padding: 10px 24px;
  border-top: 1px solid var(--border);
  background: var(--surface);
}

.next {
  min-width: 96px;
}
</style>
