<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { ImportInspection, ImportKind } from '../../domain/ingest.ts';
import { listed } from '../../domain/words.ts';
import SaveReport from '../report/SaveReport.vue';
import { useSeriesStore } from '../stores/series.ts';
import RefreshResults from './RefreshResults.vue';

/** `waiting` says that other chosen files are still to be imported. */
defineProps<{ imported: ImportInspection; kind: ImportKind; waiting: boolean }>();
const emit = defineEmits<{ choose: [] }>();

const series = useSeriesStore();
const reporting = computed(() => series.overview?.places ?? []);
const unpopulated = computed(() => reporting.value.filter((place) => !place.population));
</script>

<template>
  <section class="card stack">
    <h2 class="row"><CircleCheck :size="22" class="tick" />Imported {{ listed(imported.fileNames, 3) }}</h2>
    <p class="finding">{{ imported.summary }}</p>
    <p class="muted">The project is saved. It saves itself after every change.</p>
  </section>
  <RefreshResults v-if="!waiting" />
  <SaveReport v-if="!waiting && imported.reused">
    <RouterLink to="/report">Sections and comments</RouterLink>
  </SaveReport>
  <section v-if="!waiting && kind === 'documents'" class="card stack" aria-label="What next">
    <h2>What next?</h2>
    <div class="choice">
      <NButton @click="$router.push('/topics')">Learn topics</NButton>
      <p class="muted">Find what the documents are about, and how that changes by place and week.</p>
    </div>
    <div class="choice">
      <NButton @click="emit('choose')">Add documents…</NButton>
      <p class="muted">They join this collection if you give them its name.</p>
    </div>
  </section>
  <section v-else-if="!waiting && kind === 'interventions'" class="card stack" aria-label="What next">
    <h2>What next?</h2>
    <div class="choice">
      <NButton @click="$router.push('/interventions')">See interventions</NButton>
      <p class="muted">With news from the same places, these records teach a model to spot changes.</p>
    </div>
  </section>
  <section v-else-if="!waiting && !series.loading" class="card stack" aria-label="What next">
    <h2>What next?</h2>
    <div v-if="reporting.length === 0" class="choice">
      <NButton @click="emit('choose')">Add counts…</NButton>
      <p class="muted">Curves and forecasts need a table of cases by date and place.</p>
    </div>
    <div v-if="unpopulated.length > 0" class="choice">
      <NButton @click="emit('choose')">Add populations…</NButton>
      <p v-if="unpopulated.length === reporting.length" class="muted">
        With a table of how many people live in each place, you can see rates. Forecasts work without it.
      </p>
      <p v-else class="muted">
        There is no population, and so no rate, for {{ listed(unpopulated.map((place) => place.name)) }}. A
        part of another place can be merged into it under <RouterLink to="/data/places">Places</RouterLink>.
      </p>
    </div>
    <div v-if="reporting.length > 0" class="choice">
      <NButton @click="$router.push('/forecasts')">Forecast</NButton>
      <p class="muted">See what the coming weeks are likely to bring in each place.</p>
    </div>
  </section>
</template>

<style scoped>
.tick {
  color: var(--accent);
}

.choice {
  display: grid;
  grid-template-columns: 170px 1fr;
  align-items: center;
  gap: 16px;
}
</style>
