<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref, useTemplateRef } from 'vue';
import { useRoute } from 'vue-router';
import EmptyState from '../components/EmptyState.vue';
import ErrorNote from '../components/ErrorNote.vue';
import ScreenPage from '../components/ScreenPage.vue';
import NoDataYet from '../data/NoDataYet.vue';
import DecisionsPanel from '../decisions/DecisionsPanel.vue';
import { useProjectStore } from '../stores/project.ts';
import ForecastFinding from './ForecastFinding.vue';
import ForecastResult from './ForecastResult.vue';
import RunList from './runs/RunList.vue';
import StaleNote from '../components/StaleNote.vue';
import { useForecast } from './runs/useForecast.ts';
import { useRuns } from '../composables/useRuns.ts';
import ForecastForm from './settings/ForecastForm.vue';

const project = useProjectStore();
const { runs, current, view, busy, error, choose, make, refresh } = useForecast();
const { runs: comparisons } = useRuns('backtest');

const form = useTemplateRef('form');
const finding = useTemplateRef('finding');
const showSettings = ref(false);
const route = useRoute();
const showsDecisions = computed(() => route.query.view === 'decisions');
const hasData = computed(() => Boolean(project.summary?.signals.length));

async function makeForecast(): Promise<void> {
  if (form.value) await make(form.value.settings);
}

async function open(runId: number): Promise<void> {
  await choose(runId);
  finding.value?.$el.focus();
}
</script>

<template>
  <ScreenPage title="Forecasts">
    <template v-if="hasData" #actions>
      <NButton @click="$router.push('/forecasts/compare')">Compare models</NButton>
      <NButton @click="$router.push('/forecasts/record')">Track record</NButton>
      <NButton @click="$router.push({ path: '/forecasts/export', query: { run: current?.id } })"
        >Export</NButton
      >
      <NButton :aria-expanded="showSettings" @click="showSettings = !showSettings">
        Settings {{ showSettings ? '▴' : '▾' }}
      </NButton>
      <NButton v-if="current" type="primary" :loading="busy" @click="makeForecast">{{ form?.label }}</NButton>
    </template>

    <NoDataYet v-if="!hasData" />
    <template v-else>
      <ForecastForm v-show="showSettings" ref="form" />
      <ErrorNote :message="error" />
      <nav class="views" aria-label="Views of the forecast">
        <RouterLink
          :to="{ query: { ...route.query, view: undefined } }"
          :aria-current="showsDecisions ? undefined : 'page'"
          >Forecast</RouterLink
        >
        <RouterLink
          :to="{ query: { ...route.query, view: 'decisions' } }"
          :aria-current="showsDecisions ? 'page' : undefined"
          >Decisions</RouterLink
        >
      </nav>
      <EmptyState
        v-if="!current"
        title="No forecast yet"
        description="EpiDesk forecasts every place from its latest reports, with a range that shows how far off it may be. The usual settings suit most data."
      >
        <NButton type="primary" size="large" :loading="busy" @click="makeForecast">{{ form?.label }}</NButton>
      </EmptyState>
      <template v-else-if="view">
        <StaleNote v-if="current.stale" subject="forecast" :busy="busy" @refresh="refresh" />
        <ForecastFinding ref="finding" tabindex="-1" :view="view" />
        <ForecastResult v-if="!showsDecisions" :view="view" />
      </template>
      <DecisionsPanel v-if="showsDecisions" :run="current" />
      <RunList title="Forecasts in this project" :runs="runs" :shown-id="current?.id" @open="open" />
      <RunList
        title="Earlier comparisons"
        :runs="comparisons"
        @open="$router.push({ path: '/forecasts/compare', query: { run: $event } })"
      />
    </template>
  </ScreenPage>
</template>
