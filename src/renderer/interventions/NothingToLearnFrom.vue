<script setup lang="ts">
import { NButton } from 'naive-ui';
import EmptyState from '../components/EmptyState.vue';
</script>

<template>
  <EmptyState
    title="Import news, and examples to learn from"
    description="EpiDesk needs news with a date and a country. It also needs recorded measures (a WHO-PHSM, ACAPS or CoronaNet file), or articles with labels, which you can import or add under Labelling."
  >
    <NButton type="primary" @click="$router.push('/data/import')">Import a file</NButton>
  </EmptyState>
</template>
