<script setup lang="ts">
import { computed, ref } from 'vue';
import { describeDay } from '../../domain/day.ts';
import { countsEvents } from '../../domain/decisions.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import SelectField from '../components/SelectField.vue';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';
import ChancesCard from './ChancesCard.vue';
import NeedsCard from './NeedsCard.vue';

const { runId } = defineProps<{ runId: number }>();

const project = useProjectStore();
const {
  data: view,
  error,
  reload,
} = useQuery(() => (project.dataVersion ? call('decisions.view', { runId }) : undefined));
const chosen = ref(0);
const ahead = computed(() => (chosen.value < (view.value?.targetDays.length ?? 0) ? chosen.value : 0));
</script>

<template>
  <ErrorNote :message="error" />
  <template v-if="view">
    <SelectField
      :label="`Plan for the ${view.step} to`"
      :options="view.targetDays.map((day, value) => ({ value, label: describeDay(day) }))"
      :model-value="ahead"
      @update:model-value="chosen = $event"
    />
    <ChancesCard :key="`${view.signal.name} ${view.step}`" :view :ahead @saved="reload" />
    <NeedsCard v-if="countsEvents(view.signal)" :view :ahead @saved="reload" />
  </template>
</template>
