<script setup lang="ts" generic="Value extends string | boolean">
import { NRadioButton, NRadioGroup } from 'naive-ui';
import { useId } from 'vue';

defineProps<{ label: string; options: readonly { value: Value; label: string; disabled?: boolean }[] }>();
const chosen = defineModel<Value>({ required: true });

// The arrow keys move only between radio buttons that share a name.
const name = useId();
</script>

<template>
  <NRadioGroup v-model:value="chosen" :name="name" size="small" role="radiogroup" :aria-label="label">
    <NRadioButton v-for="option in options" :key="option.label" v-bind="option" />
  </NRadioGroup>
</template>
