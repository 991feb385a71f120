<script setup lang="ts">
import { NInputNumber } from 'naive-ui';
import FormField from './FormField.vue';

const { min = 1, max = undefined } = defineProps<{ label: string; min?: number; max?: number }>();
const value = defineModel<number>({ required: true });
</script>

<template>
  <FormField :label="label" :width="140">
    <NInputNumber
      :value="value"
      :min="min"
      :max="max"
      :precision="0"
      :show-button="false"
      :input-props="{ 'aria-label': label }"
      @update:value="value = $event ?? value"
    />
  </FormField>
</template>
