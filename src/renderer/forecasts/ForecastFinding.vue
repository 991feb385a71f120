<script setup lang="ts">
import type { ForecastView } from '../../domain/views.ts';
import MissingPlaces from './MissingPlaces.vue';
import RunDetails from './runs/RunDetails.vue';

defineProps<{ view: ForecastView }>();
</script>

<template>
  <div>
    <p class="finding" role="status">{{ view.headline }}</p>
    <MissingPlaces :view="view" />
    <RunDetails :run="view.run" />
  </div>
</template>
