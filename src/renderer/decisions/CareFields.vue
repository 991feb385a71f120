<script setup lang="ts">
import { NButton, NInput } from 'naive-ui';
import { reactive } from 'vue';
import { CAUTIOUS_LEVELS, type Care } from '../../domain/decisions.ts';
import FormField from '../components/FormField.vue';
import SelectField from '../components/SelectField.vue';
import AmountField from './AmountField.vue';

const { care } = defineProps<{ care: Care }>();
const emit = defineEmits<{ change: [care: Care] }>();

const LEVELS = CAUTIOUS_LEVELS.map((value): { value: number; label: string } => ({
  value,
  label: `${100 * value} times in 100`,
}));

// A copy, so that an edit builds on the one before even while that is being saved.
const draft = reactive({ ...care, supplies: care.supplies.map((supply) => ({ ...supply })) });

function edit<Part extends object>(part: Part, change: Partial<Part>): void {
  Object.assign(part, change);
  emit('change', { ...draft, supplies: draft.supplies.filter(({ name }) => name.trim()) });
}
</script>

<template>
  <div class="row">
    <AmountField
      label="Cases admitted (%)"
      :value="draft.admittedPercent"
      @change="edit(draft, { admittedPercent: $event })"
    />
    <AmountField
      label="Mean stay (days)"
      :value="draft.stayDays"
      @change="edit(draft, { stayDays: $event })"
    />
    <SelectField
      label="Cautious figure is enough"
      :options="LEVELS"
      :model-value="draft.cautiousLevel"
      @update:model-value="edit(draft, { cautiousLevel: $event })"
    />
  </div>
  <div v-for="(supply, index) in draft.supplies" :key="index" class="row supply">
    <FormField :label="`Supply ${index + 1}`" :width="260">
      <NInput
        v-model:value="supply.name"
        placeholder="Name and unit"
        :maxlength="80"
        :input-props="{ 'aria-label': `Supply ${index + 1}`, dir: 'auto' }"
        @change="edit(supply, {})"
      />
    </FormField>
    <AmountField label="For each case" :value="supply.perCase" @change="edit(supply, { perCase: $event })" />
    <NButton
      quaternary
      :aria-label="`Remove supply ${index + 1}`"
      @click="edit(draft, { supplies: draft.supplies.toSpliced(index, 1) })"
    >
      Remove
    </NButton>
  </div>
  <div>
    <NButton size="small" @click="draft.supplies.push({ name: '', perCase: 1 })">Add a supply</NButton>
  </div>
</template>

<style scoped>
.supply {
  align-items: end;
}
</style>
