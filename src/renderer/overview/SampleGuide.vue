<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { RunRecord } from '../../domain/project.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useAction } from '../composables/useAction.ts';

const { runs } = defineProps<{ runs: RunRecord[] }>();

const isCurrent = (wanted: string) => runs.some(({ method, stale }) => method === wanted && !stale);
const hasEveryResult = computed(() => ['forecast', 'index', 'interventions', 'backtest'].every(isCurrent));
const { busy, error, run } = useAction();
</script>

<template>
  <section class="guide card row" aria-label="About the sample">
    <p>
      This outbreak is simulated: its places, numbers and news are made up.
      <template v-if="isCurrent('forecast')">
        See <RouterLink to="/forecasts/record">how its earlier forecasts did</RouterLink>, or open any screen
        on the left.
      </template>
      <template v-else>
        New reports have just come in, so <RouterLink to="/forecasts">make your first forecast</RouterLink>.
      </template>
    </p>
    <NButton
      v-if="!hasEveryResult"
      size="small"
      class="push"
      :loading="busy"
      @click="run(() => call('sample.runMethods', {}))"
    >
      Fill every screen
    </NButton>
  </section>
  <ErrorNote :message="error" />
</template>

<style scoped>
.guide {
  padding-block: 10px;
}
</style>
