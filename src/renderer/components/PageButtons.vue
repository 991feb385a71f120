<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { formatNumber } from '../../domain/words.ts';
import type { Pages } from '../composables/usePages.ts';

const { pages } = defineProps<{ pages: Pages }>();

const end = computed(() => pages.start + pages.shown.length);
</script>

<template>
  <div v-if="pages.shown.length < pages.total" class="row">
    <span class="muted push" role="status">
      {{ formatNumber(pages.start + 1) }}–{{ formatNumber(end) }} of {{ formatNumber(pages.total) }}
    </span>
    <NButton size="small" aria-label="Previous page" :disabled="pages.start === 0" @click="pages.turn(-1)">
      ‹
    </NButton>
    <NButton size="small" aria-label="Next page" :disabled="end === pages.total" @click="pages.turn(1)">
      ›
    </NButton>
  </div>
</template>
