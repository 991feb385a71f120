<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed } from 'vue';
import { listed } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';
import PlacesToWatch from './PlacesToWatch.vue';
import { useScreenLink } from './useScreenLink.ts';

const { signal } = defineProps<{ signal: string | undefined }>();

const project = useProjectStore();
const { data: briefing, error } = useQuery(() =>
  project.summary ? call('briefing.view', { signal }) : undefined,
);
const { data: stale } = useQuery(() => (project.summary ? call('results.stale', {}) : undefined));
const completing = useAction();
const linkTo = useScreenLink();

// The screen opens with the latest reports.
const findings = computed(
  () => briefing.value?.findings.filter(({ subject }) => subject !== 'reports') ?? [],
);
const wanted = computed(() => [
  ...new Set([...(briefing.value?.missing.map(({ method }) => method) ?? []), ...(stale.value ?? [])]),
]);

async function complete(): Promise<void> {
  const outcome = await completing.run(() => call('briefing.complete', { signal }));
  if (outcome?.refusals.length) completing.error.value = outcome.refusals.join(' ');
}
</script>

<template>
  <NAlert v-if="wanted.length > 0" :type="stale?.length ? 'warning' : 'info'">
    <div class="row">
      <span
        >The {{ listed(wanted) }} {{ wanted.length > 1 ? 'have' : 'has' }} not been made
        {{ stale?.length ? 'from the newest data' : 'yet' }}.</span
      >
      <NButton type="primary" size="small" class="push" :loading="completing.busy.value" @click="complete">
        Bring up to date
      </NButton>
    </div>
  </NAlert>
  <ErrorNote :message="error ?? completing.error.value" />
  <slot />
  <div v-if="briefing?.findings.length" class="briefing">
    <section v-if="findings.length > 0" class="card stack" aria-label="What changed">
      <h2>What changed</h2>
      <div v-for="{ subject, title, text, screen, stale: old } in findings" :key="subject">
        <RouterLink :to="linkTo(screen, subject)" class="subject">{{ title }}</RouterLink>
        <span v-if="old" class="muted"> (out of date)</span>
        <p :class="{ muted: old }">{{ text }}</p>
      </div>
    </section>
    <PlacesToWatch :briefing />
  </div>
</template>

<style scoped>
.briefing {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr));
  gap: 12px;
}

.briefing > * {
  align-content: start;
}

.subject {
  font-weight: 600;
}
</style>
