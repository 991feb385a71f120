<script setup lang="ts">
import { NTooltip } from 'naive-ui';
import { ref } from 'vue';

defineProps<{ term: string; explanation: string }>();

const shown = ref(false);
</script>

<template>
  <NTooltip v-model:show="shown" :style="{ maxWidth: '340px' }">
    <template #trigger>
      <span
        class="term"
        role="term"
        tabindex="0"
        :aria-description="explanation"
        @focus="shown = true"
        @blur="shown = false"
        @keydown.esc="shown = false"
        >{{ term }}</span
      >
    </template>
    {{ explanation }}
  </NTooltip>
</template>

<style scoped>
.term {
  cursor: help;
  text-decoration: underline dotted var(--muted);
  text-underline-offset: 3px;
}
</style>
