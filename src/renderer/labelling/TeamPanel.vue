<script setup lang="ts">
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';
import AgreementTable from './AgreementTable.vue';
import BatchFiles from './BatchFiles.vue';
import DisagreementQueue from './DisagreementQueue.vue';
import TopicConflicts from './TopicConflicts.vue';

const { collection } = defineProps<{ collection: string }>();

const project = useProjectStore();
// The summary is replaced after every write, so merging and settling reload this.
const { data: agreement, error } = useQuery(() =>
  project.summary ? call('teams.agreement', { collection }) : undefined,
);
</script>

<template>
  <div class="stack">
    <BatchFiles :collection="collection" />
    <ErrorNote :message="error" />
    <template v-if="agreement">
      <AgreementTable :agreement="agreement" />
      <DisagreementQueue v-if="agreement.shared > 0" :collection="collection" :agreement="agreement" />
      <TopicConflicts v-if="agreement.topicConflicts.length > 0" :conflicts="agreement.topicConflicts" />
    </template>
  </div>
</template>
