<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { listed } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';

const project = useProjectStore();
const { data: stale } = useQuery(() => (project.summary ? call('results.stale', {}) : undefined));
const { busy, error, run } = useAction();
const outcome = ref<{ refreshed: string[]; refusals: string[] }>();
const failure = computed(() => error.value ?? (outcome.value?.refusals.join(' ') || null));

async function refresh(): Promise<void> {
  outcome.value = await run(() => call('results.refresh', {}));
}
</script>

<template>
  <NAlert v-if="stale?.length" type="warning">
    <div class="row">
      <span
        ><strong>Out of date.</strong> The data have changed since the {{ listed(stale) }}
        {{ stale.length > 1 ? 'were' : 'was' }} made.</span
      >
      <NButton type="primary" size="small" class="push" :loading="busy" @click="refresh">
        Refresh all results
      </NButton>
    </div>
  </NAlert>
  <NAlert v-else-if="outcome?.refreshed.length" type="success">
    Refreshed the {{ listed(outcome.refreshed) }}.
  </NAlert>
  <ErrorNote :message="failure" />
</template>
