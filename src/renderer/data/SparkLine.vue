<script setup lang="ts">
import { computed } from 'vue';

const { values } = defineProps<{ values: Float64Array }>();

/** Scaled to its own peak, and broken where a value is unknown. */
const path = computed(() => {
  const peak = values.reduce((most, value) => (value > most ? value : most), 0) || 1;
  return Array.from(values, (value, period) => {
    if (Number.isNaN(value)) return '';
    const point = `${period} ${(1 - Math.max(0, value) / peak).toFixed(2)}`;
    return period === 0 || Number.isNaN(values[period - 1]) ? `M${point}h0` : `L${point}`;
  }).join('');
});
</script>

<template>
  <svg :viewBox="`0 0 ${Math.max(1, values.length - 1)} 1`" preserveAspectRatio="none" aria-hidden="true">
    <path :d="path" />
  </svg>
</template>

<style scoped>
svg {
  flex: none;
  overflow: visible;
  width: 84px;
  height: 20px;
}

path {
  fill: none;
  stroke: var(--accent);
  stroke-linecap: round;
  stroke-width: 1.25;
  vector-effect: non-scaling-stroke;
}
</style>
