<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import ErrorNote from '../components/ErrorNote.vue';
import SavedNote from '../components/SavedNote.vue';
import { useReport } from './useReport.ts';

const { choices, busy, error, saved, saveAs, rewrite } = useReport();
</script>

<template>
  <section v-if="choices" class="card stack" aria-label="Situation report">
    <h2>Situation report</h2>
    <p class="muted path">
      Results that are missing or out of date are made first.
      <template v-if="choices.path">
        Updating replaces <bdi>{{ choices.path }}</bdi>
      </template>
    </p>
    <div class="row">
      <NButton v-if="choices.path" type="primary" :disabled="busy" @click="rewrite">
        Update the report
      </NButton>
      <NButton :type="choices.path ? 'default' : 'primary'" :disabled="busy" @click="saveAs('html')">
        Save as web page…
      </NButton>
      <NButton :disabled="busy" @click="saveAs('pdf')">Save as PDF…</NButton>
      <span v-if="busy" class="muted" role="status">Making the report…</span>
      <div class="push"><slot /></div>
    </div>
    <SavedNote v-if="saved?.path" :path="saved.path" />
    <NAlert v-for="refusal in saved?.refusals" :key="refusal" type="warning">{{ refusal }}</NAlert>
    <ErrorNote :message="error" />
  </section>
</template>

<style scoped>
.path {
  overflow-wrap: anywhere;
}
</style>
