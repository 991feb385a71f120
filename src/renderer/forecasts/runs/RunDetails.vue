<script setup lang="ts">
import type { RunRecord } from '../../../domain/project.ts';
import RunStamp from '../../components/RunStamp.vue';
import { useModels } from '../useModels.ts';
import { describeSettings, type RunSettings } from './words.ts';

defineProps<{ run: RunRecord<RunSettings> }>();

const { titleOf } = useModels();
</script>

<template>
  <RunStamp :run :subject="describeSettings(run.settings, titleOf)" />
</template>
