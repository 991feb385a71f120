<script setup lang="ts">
import { NButton } from 'naive-ui';
import { onUnmounted, shallowRef } from 'vue';
import type { JobStatus } from '../../domain/job.ts';
import { call } from '../api.ts';
import UnfinishedJobs from './UnfinishedJobs.vue';

const jobs = shallowRef<JobStatus[]>([]);

onUnmounted(
  window.epidesk.subscribe((event) => {
    if (event.type === 'jobs') jobs.value = event.jobs;
  }),
);
void call('jobs.list', {}).then((running) => (jobs.value = running));

function timeLeft({ secondsLeft, fraction }: JobStatus): string {
  if (secondsLeft === null) return fraction > 0 ? `${Math.floor(100 * fraction)}%` : 'Working…';
  return secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s left` : `${Math.round(secondsLeft / 60)} min left`;
}
</script>

<template>
  <section class="stack" aria-label="Running jobs">
    <UnfinishedJobs />
    <div v-for="job in jobs" :key="job.id" class="job">
      <strong dir="auto">{{ job.title }}</strong>
      <p class="muted" dir="auto">{{ job.detail }}</p>
      <progress :value="job.fraction" :aria-label="job.title" />
      <div class="row">
        <span class="muted">{{ timeLeft(job) }}</span>
        <NButton
          class="push"
          size="tiny"
          :aria-label="`Cancel: ${job.title}`"
          @click="call('jobs.cancel', { id: job.id })"
        >
          Cancel
        </NButton>
      </div>
    </div>
  </section>
</template>

<style scoped>
.job {
  padding: 10px;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--page);
  font-size: 13px;
  overflow-wrap: anywhere;
  /* A job that ends at once should not flash by. */
  animation: appear 0.15s 0.3s backwards;
}

progress {
  display: block;
  overflow: hidden;
  width: 100%;
  height: 6px;
  margin-block: 8px;
  border-radius: 3px;
  appearance: none;
}

progress::-webkit-progress-bar {
  background: var(--border);
}

progress::-webkit-progress-value {
  background: var(--accent);
}

@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
