<script setup lang="ts">
defineProps<{ size: number }>();
</script>

<template>
  <span class="mark" :style="{ fontSize: `${size * 0.8}px` }">
    <svg :width="size" :height="size" viewBox="0 0 24 24" aria-hidden="true">
      <rect width="24" height="24" rx="5" fill="var(--accent)" />
      <path d="M5.5 19v-4M10 19V5M14.5 19V9M19 19v-5" stroke="var(--surface)" stroke-width="3" />
    </svg>
    EpiDesk
  </span>
</template>

<style scoped>
.mark {
  display: flex;
  align-items: center;
  gap: 0.45em;
  font-weight: 650;
}
</style>
