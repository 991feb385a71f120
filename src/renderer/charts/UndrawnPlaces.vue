<script setup lang="ts">
import { computed } from 'vue';
import type { PlaceShape } from '../../domain/boundary.ts';
import { listed } from '../../domain/words.ts';

const { places, shapes } = defineProps<{ places: { id: number; name: string }[]; shapes: PlaceShape[] }>();

const names = computed(() => {
  const drawn = new Set(shapes.map(({ placeId }) => placeId));
  return places.filter(({ id }) => !drawn.has(id)).map(({ name }) => name);
});
</script>

<template>
  <p v-if="names.length > 0" class="muted">Not on the map, for lack of a boundary: {{ listed(names, 8) }}.</p>
</template>
