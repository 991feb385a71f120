<script setup lang="ts">
import { NButton } from 'naive-ui';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import ScreenPage from '../components/ScreenPage.vue';
import CountriesView from './CountriesView.vue';
import DocumentLabels from './DocumentLabels.vue';
import NothingToLearnFrom from './NothingToLearnFrom.vue';
import { useInterventionStore } from './store.ts';

const { view = '' } = defineProps<{ view?: string }>();

const VIEWS = [
  { value: '', label: 'Places and weeks' },
  { value: 'documents', label: 'Documents' },
];

const store = useInterventionStore();
</script>

<template>
  <ScreenPage v-if="!store.hasMeasures && !store.train" title="Interventions">
    <NothingToLearnFrom />
  </ScreenPage>
  <ScreenPage v-else title="Interventions">
    <template #actions>
      <ChoiceButtons
        label="View"
        size="medium"
        :options="VIEWS"
        :model-value="view"
        @update:model-value="$router.push(`/interventions/${$event}`)"
      />
      <NButton @click="$router.push('/interventions/compare')">Compare models</NButton>
    </template>
    <DocumentLabels v-if="view === 'documents'" />
    <CountriesView v-else />
  </ScreenPage>
</template>
