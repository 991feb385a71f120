<script setup lang="ts">
import type { ImportProblem } from '../../domain/ingest.ts';
import PageButtons from '../components/PageButtons.vue';
import { usePages } from '../composables/usePages.ts';

const { problems } = defineProps<{ title: string; explanation: string; problems: ImportProblem[] }>();

const pages = usePages(() => problems, 10);
</script>

<template>
  <section class="card" :aria-label="title">
    <div class="row">
      <h2>{{ title }}</h2>
      <p class="muted">{{ explanation }}</p>
      <PageButtons class="push" :pages />
    </div>
    <ul>
      <li v-for="({ message }, index) in pages.shown" :key="index">{{ message }}</li>
    </ul>
  </section>
</template>

<style scoped>
ul {
  margin: 6px 0 0;
  padding-left: 20px;
  overflow-wrap: anywhere;
}
</style>
