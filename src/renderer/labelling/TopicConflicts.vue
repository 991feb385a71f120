<script setup lang="ts">
import { NButton } from 'naive-ui';
import { describeTopicName, type TopicConflict } from '../../domain/teams.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useAction } from '../composables/useAction.ts';

defineProps<{ conflicts: TopicConflict[] }>();

const { error, run } = useAction();
</script>

<template>
  <section class="card stack" aria-label="Topics with rival names">
    <h2>Topics with rival names</h2>
    <p class="muted">Choose the name to keep. Until then, the last in each row is in use.</p>
    <ErrorNote :message="error" />
    <div v-for="{ modelId, topic, names } in conflicts" :key="`${modelId} ${topic}`" class="row">
      <strong>Model {{ modelId }}, topic {{ topic }}</strong>
      <NButton
        v-for="name in names"
        :key="name.madeBy"
        @click="run(() => call('teams.settleTopic', { modelId, topic, madeBy: name.madeBy }))"
      >
        <bdi>{{ describeTopicName(name) }}</bdi>
      </NButton>
    </div>
  </section>
</template>
