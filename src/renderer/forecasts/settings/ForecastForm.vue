<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { isCases } from '../../../domain/signal.ts';
import { describeDay } from '../../../domain/day.ts';
import { DEFAULT_MODEL, DEFAULT_SEED } from '../../../domain/forecast.ts';
import { counted } from '../../../domain/words.ts';
import { useModels } from '../useModels.ts';
import DayField from '../../components/DayField.vue';
import SelectField from '../../components/SelectField.vue';
import NumberField from '../../components/NumberField.vue';
import InputChoice from './InputChoice.vue';
import TargetFields from './TargetFields.vue';
import { useTarget } from './useTarget.ts';

const { target, signal } = useTarget();
const model = ref(DEFAULT_MODEL);
const origin = ref(0);
watch([() => signal.value?.lastDay, () => target.signal], () => (origin.value = signal.value?.lastDay ?? 0), {
  immediate: true,
});
const seed = ref(DEFAULT_SEED);

const { models } = useModels();
const modelOptions = computed(() => models.value.map(({ name, title }) => ({ value: name, label: title })));
const description = computed(() => models.value.find(({ name }) => name === model.value)?.description);

const settings = computed(() => ({ ...target, model: model.value, origin: origin.value, seed: seed.value }));
/** Words for the button that uses these settings. The form may be folded away, so they name an unusual signal or date. */
const label = computed(() => {
  const start = origin.value === signal.value?.lastDay ? 'ahead' : `from ${describeDay(origin.value)}`;
  const subject = isCases(target.signal) ? '' : `${target.signal} `;
  return `Forecast ${subject}${counted(target.horizons, target.step)} ${start}`;
});
defineExpose({ settings, label });
</script>

<template>
  <section class="card stack" aria-label="Settings for a new forecast">
    <div class="row">
      <TargetFields
        v-model:signal="target.signal"
        v-model:step="target.step"
        v-model:horizons="target.horizons"
      />
      <SelectField v-model="model" label="Model" :width="210" :options="modelOptions" />
      <DayField v-model="origin" label="Use data up to" />
      <NumberField v-model="seed" label="Random seed" :min="0" />
    </div>
    <p class="muted">{{ description }}</p>
    <InputChoice
      v-model:covariates="target.covariates"
      v-model:neighbours="target.neighbours"
      :signal="target.signal"
    />
  </section>
</template>
