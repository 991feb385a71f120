<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Comparison, Scores } from '../../../domain/score.ts';
import type { Step } from '../../../domain/step.ts';
import { compareNames } from '../../../domain/words.ts';
import TermHint from '../../components/TermHint.vue';
import PlaceSearch from '../../components/PlaceSearch.vue';
import { useSearch } from '../../composables/useSearch.ts';
import ChoiceButtons from '../../components/ChoiceButtons.vue';
import NumberTable from '../../components/NumberTable.vue';
import PageButtons from '../../components/PageButtons.vue';
import { usePages } from '../../composables/usePages.ts';
import { describeHorizon } from '../../words.ts';
import { SCORE_COLUMNS } from './scores.ts';

const { comparison, step } = defineProps<{ comparison: Comparison; step: Step }>();

const SPLITS = [
  { value: 'overall', label: 'Overall' },
  { value: 'horizon', label: 'By horizon' },
  { value: 'place', label: 'By place' },
] as const;

const split = ref<(typeof SPLITS)[number]['value']>('overall');
const { search, found } = useSearch(
  () => comparison.byPlace.toSorted((a, b) => compareNames(a.location, b.location)),
  ({ location }) => location,
);

function grouped(): Map<string, Scores[]> {
  if (split.value === 'overall') return new Map([['', comparison.overall]]);
  if (split.value === 'horizon')
    return Map.groupBy(comparison.byHorizon, ({ horizon }) => describeHorizon(horizon, step));
  return Map.groupBy(found.value, ({ location }) => location);
}

const groups = computed(() =>
  Array.from(grouped(), ([name, rows]) => ({ name, rows: rows.toSorted((a, b) => a.wis - b.wis) })),
);
const pages = usePages(() => groups.value, 8);
</script>

<template>
  <section class="card stack" aria-label="Scores">
    <div class="row">
      <ChoiceButtons v-model="split" label="Scores shown" :options="SPLITS" />
      <PlaceSearch v-if="split === 'place'" v-model="search" />
      <span class="muted">Best first. Point at a heading to see what it means.</span>
      <PageButtons class="push" :pages="pages" />
    </div>
    <NumberTable label="Scores">
      <thead>
        <tr>
          <th v-if="split !== 'overall'" class="name">{{ split === 'place' ? 'Place' : 'Horizon' }}</th>
          <th class="name">Model</th>
          <th v-for="{ term, explanation } in SCORE_COLUMNS" :key="term">
            <TermHint :term="term" :explanation="explanation" />
          </th>
        </tr>
      </thead>
      <tbody v-for="{ name, rows } in pages.shown" :key="name">
        <tr v-for="(scores, rank) in rows" :key="scores.model" :class="{ best: scores.wis === rows[0].wis }">
          <th v-if="split !== 'overall' && rank === 0" scope="rowgroup" :rowspan="rows.length">
            <bdi>{{ name }}</bdi>
          </th>
          <th scope="row">
            {{ scores.title }}
          </th>
          <td v-for="{ key, format } in SCORE_COLUMNS" :key="key">
            {{ scores[key] === null ? '–' : format(scores[key]) }}
          </td>
        </tr>
      </tbody>
    </NumberTable>
    <p v-if="groups.length === 0" role="status">No place that was scored has “{{ search }}” in its name.</p>
  </section>
</template>

<style scoped>
.best {
  font-weight: 600;
}

th[scope='row'] {
  white-space: nowrap;
}

th[rowspan] {
  vertical-align: top;
}
</style>
