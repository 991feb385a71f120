<script setup lang="ts" generic="Target extends string | number">
import { computed, ref } from 'vue';
import ChoiceSelect from './ChoiceSelect.vue';

/** A place stands by itself, is left out, or counts towards another. */
export type PlaceUse<Target> = 'own' | 'left-out' | { into: Target };

const { use, targets, ownLabel, takesNewName } = defineProps<{
  name: string;
  use: PlaceUse<Target>;
  /** The places into which it could be merged. */
  targets: { id: Target; name: string }[];
  ownLabel: string;
  /** Targets are names, and the user may type one that no place has yet. */
  takesNewName?: boolean;
}>();
const emit = defineEmits<{ change: [use: PlaceUse<Target>] }>();

const typed = ref('');
const newName = computed(() => {
  const name = typed.value.trim();
  const isKnown = targets.some((target) => target.name.toLowerCase() === name.toLowerCase());
  return takesNewName && name && !isKnown ? name : null;
});

// The list takes only plain values, so a use travels through it as JSON.
const options = computed(() => [
  { label: ownLabel, value: JSON.stringify('own') },
  { label: 'Leave out', value: JSON.stringify('left-out') },
  ...targets.map(({ id, name }) => ({ label: `Merge into ${name}`, value: JSON.stringify({ into: id }) })),
  ...(newName.value
    ? [{ label: `Merge into a new place: ${typed.value}`, value: JSON.stringify({ into: newName.value }) }]
    : []),
]);
</script>

<template>
  <ChoiceSelect
    :label="`What to do with ${name}`"
    :model-value="JSON.stringify(use)"
    :options="options"
    filterable
    @search="typed = $event"
    @blur="typed = ''"
    @update:model-value="$event && emit('change', JSON.parse($event))"
  />
</template>
