<script setup lang="ts">
import { NTag } from 'naive-ui';
import type { CovariateCheck } from '../../../domain/covariates.ts';

defineProps<{ checks: CovariateCheck[] }>();

const TAGS = {
  helped: { type: 'success', label: 'Helped' },
  harmed: { type: 'warning', label: 'Made it worse' },
  unclear: { type: 'default', label: 'Not clear' },
} as const;
</script>

<template>
  <section class="card stack" aria-label="Did the covariates help?">
    <h2>Did the covariates help?</h2>
    <p v-for="{ covariate, model, outcome, finding } in checks" :key="`${covariate}/${model}`">
      <NTag size="small" :type="TAGS[outcome].type">{{ TAGS[outcome].label }}</NTag>
      {{ finding }}
    </p>
    <p class="muted">Each was left out in turn, and the same past dates were forecast again.</p>
  </section>
</template>
