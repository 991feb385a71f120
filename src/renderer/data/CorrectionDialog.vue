<script setup lang="ts">
import { NCheckbox, NInput } from 'naive-ui';
import { computed, ref } from 'vue';
import { describeDay, type Day } from '../../domain/day.ts';
import type { Signal } from '../../domain/signal.ts';
import { formatNumber } from '../../domain/words.ts';
import { call } from '../api.ts';
import FormField from '../components/FormField.vue';
import ConfirmDialog from './ConfirmDialog.vue';

const { signal, placeId, day } = defineProps<{
  signal: Signal;
  placeId: number;
  placeName: string;
  day: Day;
  given: number;
}>();

const typed = ref('');
const unknown = ref(false);
const note = ref('');
// A comma marks thousands in some countries and decimals in others, so it is not guessed at.
const readable = computed(() => /^-?\d*\.?\d+$/.test(typed.value.trim()));

function save(): Promise<void> {
  const value = unknown.value ? null : Number(typed.value);
  return call('corrections.add', { signal: signal.name, placeId, day, value, note: note.value });
}
</script>

<template>
  <ConfirmDialog
    :title="`Correct ${placeName}, ${describeDay(day)}`"
    label="Save the correction"
    :disabled="!readable && !unknown"
    :action="save"
  >
    <p>
      The report gives {{ signal.kind === 'cumulative' ? 'a running total of' : '' }}
      {{ formatNumber(given) }} for <bdi>{{ signal.name }}</bdi>. Results made so far will be marked as out of
      date.
    </p>
    <FormField label="Right value">
      <NInput
        v-model:value="typed"
        :disabled="unknown"
        placeholder=""
        :input-props="{ 'aria-label': 'Right value', inputmode: 'decimal' }"
      />
    </FormField>
    <p v-if="typed.trim() && !readable && !unknown" role="alert">
      Give a number without commas or spaces, such as 1204.
    </p>
    <NCheckbox v-model:checked="unknown">The right value is unknown</NCheckbox>
    <FormField label="Why" :width="506">
      <NInput
        v-model:value="note"
        :maxlength="1000"
        placeholder=""
        :input-props="{ 'aria-label': 'Why', dir: 'auto' }"
      />
    </FormField>
  </ConfirmDialog>
</template>
