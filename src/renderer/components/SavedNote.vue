<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';

const { path } = defineProps<{ path: string }>();

const showInFolder = () => window.epidesk.showInFolder(path);
</script>

<template>
  <NAlert type="success">
    <div class="row">
      <span class="path"
        >Saved to <bdi>{{ path }}</bdi></span
      >
      <NButton size="small" class="push" @click="showInFolder">Show in folder</NButton>
    </div>
  </NAlert>
</template>

<style scoped>
.path {
  overflow-wrap: anywhere;
}
</style>
