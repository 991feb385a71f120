<script setup lang="ts" generic="Target extends string | number">
import { computed } from 'vue';
import ChoiceSelect from './ChoiceSelect.vue';

/** A place stands by itself, is left out, or counts towards another. */
export type PlaceUse<Target> = 'own' | 'left-out' | { into: Target };

const { use, targets, ownLabel } = defineProps<{
  name: string;
  use: PlaceUse<Target>;
  /** The places into which it could be merged. */
  targets: { id: Target; name: string }[];
  ownLabel: string;
}>();
const emit = defineEmits<{ change: [use: PlaceUse<Target>] }>();

// The list takes only plain values, so a use travels through it as JSON.
const options = computed(() => [
  { label: ownLabel, value: JSON.stringify('own') },
  { label: 'Leave out', value: JSON.stringify('left-out') },
  ...targets.map(({ id, name }) => ({ label: `Merge into ${name}`, value: JSON.stringify({ into: id }) })),
]);
</script>

<template>
  <ChoiceSelect
    :label="`What to do with ${name}`"
    :model-value="JSON.stringify(use)"
    :options="options"
    filterable
    @update:model-value="$event && emit('change', JSON.parse($event))"
  />
</template>
