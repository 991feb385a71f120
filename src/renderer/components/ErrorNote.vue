<script setup lang="ts">
import { NAlert } from 'naive-ui';

defineProps<{ message?: string | null }>();
</script>

<template>
  <NAlert v-if="message" type="error" class="error-note">{{ message }}</NAlert>
</template>

<style scoped>
.error-note {
  overflow-wrap: anywhere;
  white-space: pre-line;
}
</style>
