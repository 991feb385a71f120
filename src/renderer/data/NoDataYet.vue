<script setup lang="ts">
import { NButton } from 'naive-ui';
import EmptyState from '../components/EmptyState.vue';
</script>

<template>
  <EmptyState
    title="No counts yet"
    description="Import a CSV or Excel table with dates, places and counts, such as weekly cases by district, or news articles to find their topics. You can also drop the file anywhere on this window."
  >
    <NButton type="primary" @click="$router.push('/data/import')">Import a file</NButton>
  </EmptyState>
</template>
