<script setup lang="ts">
import type { RunRecord } from '../../../domain/project.ts';
import { useModels } from '../useModels.ts';
import { describeMoment } from '../words.ts';
import { describeSettings, type RunSettings } from './words.ts';

defineProps<{ run: RunRecord<RunSettings> }>();

const { titleOf } = useModels();
</script>

<template>
  <p class="muted">
    {{ describeSettings(run.settings, titleOf) }} · made {{ describeMoment(run.createdAt) }} · seed
    {{ run.seed }} · EpiDesk {{ run.appVersion }}
  </p>
</template>

<style scoped>
p {
  font-size: 12.5px;
}
</style>
