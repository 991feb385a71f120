<script setup lang="ts">
import { NButton } from 'naive-ui';
import { shallowRef, watch } from 'vue';
import type { UnfinishedJob } from '../../domain/job.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useAction } from '../composables/useAction.ts';
import { useProjectStore } from '../stores/project.ts';

const project = useProjectStore();
const jobs = shallowRef<UnfinishedJob[]>([]);
const { busy, error, run } = useAction();

async function load(): Promise<void> {
  jobs.value = await call('jobs.unfinished', {});
}

async function settle({ id }: UnfinishedJob, resume: boolean): Promise<void> {
  jobs.value = jobs.value.filter((job) => job.id !== id);
  await run(() => (resume ? call('jobs.resume', { id, readFiles: true }) : call('jobs.discard', { id })));
  await load();
}

watch(() => project.summary, load, { immediate: true });
</script>

<template>
  <div v-for="job in jobs" :key="job.id" class="unfinished stack" role="group" :aria-label="job.title">
    <strong>{{ job.title }} did not finish</strong>
    <template v-if="job.files.length > 0">
      <p>Read these files again?</p>
      <ul class="muted" tabindex="0" aria-label="Files to read">
        <li v-for="(file, at) in job.files" :key="at" dir="auto">{{ file }}</li>
      </ul>
    </template>
    <div class="row">
      <NButton size="tiny" type="primary" :disabled="busy" @click="settle(job, true)">Resume</NButton>
      <NButton size="tiny" :disabled="busy" @click="settle(job, false)">Discard</NButton>
    </div>
  </div>
  <ErrorNote v-if="jobs.length > 0" :message="error" />
</template>

<style scoped>
.unfinished {
  gap: 6px;
  padding: 10px;
  border: 1px solid var(--accent);
  border-radius: 8px;
  background: var(--page);
  font-size: 13px;
  overflow-wrap: anywhere;
}

ul {
  overflow-y: auto;
  max-height: 7.5em;
  margin: 0;
  padding: 0;
  list-style: none;
}
</style>
