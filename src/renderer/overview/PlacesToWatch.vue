<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { SHOWN_PLACES, type Briefing } from '../../domain/briefing.ts';
import { formatNumber } from '../../domain/words.ts';
import TermHint from '../components/TermHint.vue';
import { useScreenLink } from './useScreenLink.ts';

const { briefing } = defineProps<{ briefing: Briefing }>();

const MORE = 20;
const most = ref(SHOWN_PLACES);
const shown = computed(() => briefing.places.slice(0, most.value));
const linkTo = useScreenLink();
</script>

<template>
  <section class="card stack" aria-label="Where to look first">
    <h2>
      <TermHint
        term="Where to look first"
        explanation="Places with more and weightier reasons come first, and among those the ones with more cases. The order is a guide to reading, not a measure of need: a place with many cases and no change is not listed."
      />
    </h2>
    <p v-if="shown.length === 0" class="muted">No place stands out in the results so far.</p>
    <ol v-else>
      <li v-for="{ placeId, name, latest, reasons } in shown" :key="placeId">
        <strong
          ><bdi>{{ name }}</bdi></strong
        >
        <span v-if="latest !== null" class="muted count"
          >{{ briefing.latestUnit }}: {{ formatNumber(latest) }}</span
        >
        <div class="reasons">
          <RouterLink
            v-for="{ kind, text, screen } in reasons"
            :key="kind"
            :to="linkTo(screen, kind, placeId)"
            >{{ text }}</RouterLink
          >
        </div>
      </li>
    </ol>
    <div v-if="shown.length < briefing.places.length">
      <NButton size="small" @click="most += MORE">
        Show more of the {{ formatNumber(briefing.places.length) }} places
      </NButton>
    </div>
  </section>
</template>

<style scoped>
ol {
  display: grid;
  gap: 10px;
  margin: 0;
  padding-inline-start: 24px;
}

.count {
  margin-inline-start: 8px;
  font-size: 13px;
}

.reasons {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 6px;
  margin-top: 2px;
  font-size: 13px;
}

.reasons a {
  padding: 0 8px;
  border-radius: 4px;
  background: color-mix(in srgb, currentColor 9%, transparent);
  text-decoration: none;
}

.reasons a:hover {
  text-decoration: underline;
}
</style>
