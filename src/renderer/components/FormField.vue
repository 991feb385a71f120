<script setup lang="ts">
const { width = 180 } = defineProps<{ label: string; width?: number }>();
</script>

<template>
  <div class="field" role="group" :aria-label="label" :style="{ width: `${width}px` }">
    <span class="muted" aria-hidden="true">{{ label }}</span>
    <slot />
  </div>
</template>

<style scoped>
.field {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
}
</style>
