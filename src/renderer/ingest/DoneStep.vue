<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { ImportInspection } from '../../domain/ingest.ts';
import { listed } from '../../domain/words.ts';
import { useProjectStore } from '../stores/project.ts';

/** `waiting` says that other chosen files are still to be imported. */
defineProps<{ imported: ImportInspection; waiting: boolean }>();
const emit = defineEmits<{ choose: [] }>();

const project = useProjectStore();
const reporting = computed(() => new Set(project.summary?.signals.flatMap((signal) => signal.placeIds)));
const unpopulated = computed(
  () =>
    project.summary?.places.filter(({ id, populations }) => reporting.value.has(id) && !populations.length) ??
    [],
);
</script>

<template>
  <section class="card stack">
    <h2 class="row"><CircleCheck :size="22" class="tick" />Imported {{ listed(imported.fileNames, 3) }}</h2>
    <p class="finding">{{ imported.summary }}</p>
    <p class="muted">The project is saved. It saves itself after every change.</p>
  </section>
  <section v-if="!waiting" class="card stack" aria-label="What next">
    <h2>What next?</h2>
    <div v-if="reporting.size === 0" class="choice">
      <NButton @click="emit('choose')">Add counts…</NButton>
      <p class="muted">Curves and forecasts need a table of cases by date and place.</p>
    </div>
    <div v-if="unpopulated.length > 0" class="choice">
      <NButton @click="emit('choose')">Add populations…</NButton>
      <p v-if="unpopulated.length === reporting.size" class="muted">
        With a table of how many people live in each place, you can see rates. Forecasts work without it.
      </p>
      <p v-else class="muted">
        There is no population, and so no rate, for {{ listed(unpopulated.map((place) => place.name)) }}. A
        part of another place can be merged into it under <RouterLink to="/data/places">Places</RouterLink>.
      </p>
    </div>
    <div v-if="reporting.size > 0" class="choice">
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
