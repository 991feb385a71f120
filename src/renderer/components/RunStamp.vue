<script setup lang="ts">
import type { RunRecord } from '../../domain/project.ts';
import { describeMoment } from '../words.ts';

/** What a result is of, and what it takes to repeat it. */
defineProps<{ subject: string; run: Pick<RunRecord, 'createdAt' | 'seed' | 'appVersion'> }>();
</script>

<template>
  <p class="muted">
    {{ subject }} · made {{ describeMoment(run.createdAt) }} · seed {{ run.seed }} · EpiDesk
    {{ run.appVersion }}
  </p>
</template>

<style scoped>
p {
  font-size: 12.5px;
}
</style>
