<script setup lang="ts" generic="Value extends string | number">
import ChoiceSelect from './ChoiceSelect.vue';
import FormField from './FormField.vue';

defineProps<{ label: string; options: { label: string; value: Value }[] }>();
const value = defineModel<Value>({ required: true });
</script>

<template>
  <FormField :label="label">
    <ChoiceSelect
      size="medium"
      :label="label"
      :options="options"
      :filterable="options.length > 10"
      :model-value="value"
      @update:model-value="value = $event ?? value"
    />
  </FormField>
</template>
