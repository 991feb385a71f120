<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, defineAsyncComponent } from 'vue';
import { describeDay } from '../../domain/day.ts';
import { counted, formatNumber } from '../../domain/words.ts';
import ErrorNote from '../components/ErrorNote.vue';
import ScreenPage from '../components/ScreenPage.vue';
import { describeRepairs, wholeAreaCurve } from '../data/curve.ts';
import NoDataYet from '../data/NoDataYet.vue';
import SignalSelect from '../data/SignalSelect.vue';
import CollectionsCard from '../documents/CollectionsCard.vue';
import { useProjectStore } from '../stores/project.ts';
import { useSeriesStore } from '../stores/series.ts';
import BriefingCards from './BriefingCards.vue';
import SampleGuide from './SampleGuide.vue';

// This is the first screen, and it should not wait for the chart library.
const EpidemicCurve = defineAsyncComponent(() => import('../data/EpidemicCurve.vue'));

const project = useProjectStore();
const series = useSeriesStore();

const curve = computed(() => series.overview && wholeAreaCurve(series.overview));

const facts = computed(() => {
  const { overview, signal } = series;
  if (!overview || !signal) return [];
  const { places, repairs } = overview;
  const populated = places.filter((place) => place.population).length;

  return [
    {
      title: 'Latest report',
      value: describeDay(signal.lastDay),
      link: `Reports since ${describeDay(signal.firstDay)}`,
      to: '/data/reports',
    },
    { title: 'Places', value: formatNumber(places.length), link: 'Merge or leave out', to: '/data/places' },
    {
      title: 'Populations',
      value:
        populated === 0 ? 'None yet' : `${formatNumber(populated)} of ${counted(places.length, 'place')}`,
      ...(populated === 0
        ? { link: 'Import them to see rates', to: '/data/import' }
        : { link: populated < places.length ? 'See which are missing' : 'See them', to: '/data/places' }),
    },
    {
      title: 'Repairs',
      value: repairs.length > 0 ? describeRepairs(repairs) : 'None needed',
      link: repairs.length > 0 ? 'Check each one' : 'What is repaired',
      to: '/data/repairs',
    },
  ];
});
</script>

<template>
  <ScreenPage title="Overview">
    <template v-if="series.signal || project.summary?.collections.length" #actions>
      <SignalSelect />
      <NButton @click="$router.push('/data/import')">Import a file</NButton>
    </template>
    <NoDataYet v-if="!series.signal && !project.summary?.collections.length" />
    <ErrorNote :message="series.error" />
    <SampleGuide v-if="project.summary?.simulated" :runs="project.summary.runs" />
    <p v-if="series.overview" class="finding">{{ series.overview.headline }}</p>
    <BriefingCards :key="project.summary?.path" :signal="series.signal?.name">
      <section v-if="series.overview && curve" class="card chart">
        <EpidemicCurve :overview="series.overview" :curve :height="180" />
      </section>
    </BriefingCards>
    <div v-if="facts.length > 0" class="facts">
      <section v-for="{ title, value, link, to } in facts" :key="title" class="card" :aria-label="title">
        <p class="muted">{{ title }}</p>
        <p class="value">{{ value }}</p>
        <RouterLink :to>{{ link }}</RouterLink>
      </section>
    </div>
    <CollectionsCard />
  </ScreenPage>
</template>

<style scoped>
.chart {
  min-height: 246px;
}

.facts {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
  gap: 12px;
}

.facts .card {
  padding-block: 10px;
  font-size: 13px;
}

.value {
  font-size: 19px;
  font-weight: 600;
}
</style>
