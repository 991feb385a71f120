<script setup lang="ts">
import { NButton } from 'naive-ui';
import EmptyState from '../components/EmptyState.vue';

defineProps<{ description: string }>();
</script>

<template>
  <EmptyState title="No documents yet" :description>
    <NButton type="primary" @click="$router.push('/data/import')">Import documents</NButton>
  </EmptyState>
</template>
