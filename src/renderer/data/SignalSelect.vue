<script setup lang="ts">
import { computed } from 'vue';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import { useProjectStore } from '../stores/project.ts';
import { useSeriesStore } from '../stores/series.ts';
import { optionsOf } from '../components/options.ts';

const project = useProjectStore();
const series = useSeriesStore();
const options = computed(() => optionsOf(project.signalNames));
</script>

<template>
  <template v-if="series.signal && options.length > 1">
    <span class="muted">Show</span>
    <ChoiceSelect
      label="What to show"
      size="medium"
      style="width: 200px"
      :model-value="series.signal.name"
      :options
      @update:model-value="series.chosenSignal = $event"
    />
  </template>
</template>
