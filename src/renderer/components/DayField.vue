<script setup lang="ts">
import { NDatePicker } from 'naive-ui';
import { formatDay, parseIsoDay, type Day } from '../../domain/day.ts';
import FormField from './FormField.vue';

defineProps<{ label: string }>();
const day = defineModel<Day>({ required: true });
</script>

<template>
  <FormField :label="label" :width="160">
    <NDatePicker
      :formatted-value="formatDay(day)"
      format="d MMM yyyy"
      value-format="yyyy-MM-dd"
      :actions="null"
      @update:formatted-value="day = parseIsoDay($event ?? '') ?? day"
    />
  </FormField>
</template>
