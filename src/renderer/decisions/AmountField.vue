<script setup lang="ts">
import { NInput } from 'naive-ui';
import { ref, watch } from 'vue';
import FormField from '../components/FormField.vue';

/** A number that is taken when the user presses Enter or leaves the field. Only with `optional` may it be emptied. */
const {
  value,
  optional,
  width = 170,
} = defineProps<{ label: string; value: number | null; optional?: boolean; width?: number }>();
const emit = defineEmits<{ change: [value: number]; clear: [] }>();

const text = ref('');
const unreadable = ref(false);
watch(
  () => value,
  () => ([text.value, unreadable.value] = [String(value ?? ''), false]),
  { immediate: true },
);

function take(): void {
  const typed = text.value.trim();
  const cleared = optional && typed === '';
  unreadable.value = !cleared && !/^\d*\.?\d+$/.test(typed);
  if (cleared) emit('clear');
  else if (!unreadable.value) emit('change', Number(typed));
}
</script>

<template>
  <FormField :label :width>
    <NInput
      v-model:value="text"
      :placeholder="optional ? 'None' : ''"
      :status="unreadable ? 'error' : undefined"
      :input-props="{ 'aria-label': label, inputmode: 'decimal' }"
      @change="take"
    />
    <small v-if="unreadable" role="alert">Give a number without commas, such as 1000 or 2.5.</small>
  </FormField>
</template>
