<script setup lang="ts" generic="Value extends string | number">
import { NSelect, type SelectOption } from 'naive-ui';
import { h, ref, useTemplateRef, watchPostEffect } from 'vue';

/** A drop-down list with a name that screen readers announce. Other attributes go to NSelect. */
const { label } = defineProps<{ label: string; options: { label: string; value: Value }[] }>();
const value = defineModel<Value | null>({ required: true });

const open = ref(false);
const select = useTemplateRef('select');

// NSelect has no way to give its focusable part a role or a name.
watchPostEffect(() => {
  const control = (select.value?.$el as HTMLElement | undefined)?.querySelector('.n-base-selection-label');
  if (control) Object.assign(control, { role: 'combobox', ariaLabel: label, ariaExpanded: `${open.value}` });
});

const renderLabel = (option: SelectOption) => h('bdi', String(option.label));
</script>

<template>
  <NSelect
    ref="select"
    v-model:value="value"
    v-model:show="open"
    size="small"
    :options="options"
    :consistent-menu-width="options.length > 50"
    :render-label="renderLabel"
    :node-props="() => ({ role: 'option' })"
    :input-props="{ 'aria-label': `Search: ${label}` }"
  />
</template>
