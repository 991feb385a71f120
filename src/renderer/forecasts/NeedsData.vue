<script setup lang="ts">
import { NButton } from 'naive-ui';
import EmptyState from '../components/EmptyState.vue';
</script>

<template>
  <EmptyState
    title="There is nothing to forecast yet"
    description="A forecast starts from counts by place and date. Import a CSV or Excel table of them first."
  >
    <NButton type="primary" @click="$router.push('/data/import')">Import data</NButton>
  </EmptyState>
</template>
