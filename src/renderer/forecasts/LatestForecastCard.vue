<script setup lang="ts">
import { NButton } from 'naive-ui';
import ErrorNote from '../components/ErrorNote.vue';
import RefreshResults from '../ingest/RefreshResults.vue';
import RunDetails from './runs/RunDetails.vue';
import { useForecast } from './runs/useForecast.ts';
import { useTarget } from './settings/useTarget.ts';

const { current, view, busy, error, make } = useForecast();
const { target, signal } = useTarget();
</script>

<template>
  <section v-if="signal" class="card stack" aria-label="Latest forecast">
    <h2>Latest forecast</h2>
    <ErrorNote :message="error" />
    <template v-if="!current">
      <p class="muted">No forecast has been made from these data yet.</p>
      <div><NButton type="primary" :loading="busy" @click="make(target)">Make a forecast</NButton></div>
    </template>
    <template v-else-if="view">
      <RefreshResults />
      <p>{{ view.headline }}</p>
      <RunDetails :run="view.run" />
      <div class="row">
        <NButton @click="$router.push('/forecasts')">See every place</NButton>
        <NButton @click="$router.push('/forecasts/export')">Export</NButton>
      </div>
    </template>
  </section>
</template>
