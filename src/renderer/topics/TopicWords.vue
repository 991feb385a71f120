<script setup lang="ts">
import type { WeightedWord } from '../../domain/topics.ts';

const {
  words,
  largest = 19,
  colour = undefined,
} = defineProps<{ colour?: string; words: WeightedWord[]; largest?: number }>();

const SMALLEST = 12;
const sizeOf = (weight: number) => SMALLEST + (largest - SMALLEST) * Math.max(0, weight / words[0].weight);
</script>

<template>
  <div class="words" :style="{ borderLeftColor: colour }">
    <slot />
    <p dir="auto">
      <span v-for="{ word, weight } in words" :key="word" :style="{ fontSize: `${sizeOf(weight)}px` }">{{
        `${word} `
      }}</span>
    </p>
  </div>
</template>

<style scoped>
.words {
  padding-left: 10px;
  border-left: 4px solid var(--accent);
}
p {
  line-height: 1.3;
  word-spacing: 4px;
  overflow-wrap: anywhere;
}
</style>
