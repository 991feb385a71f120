<script setup lang="ts">
import icon from '../../../resources/icon.svg';

defineProps<{ size: number }>();
</script>

<template>
  <span class="mark" :style="{ fontSize: `${size * 0.8}px` }">
    <img :src="icon" :width="size" :height="size" alt="" />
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
