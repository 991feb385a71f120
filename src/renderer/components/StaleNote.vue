<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';

defineProps<{ subject: string; busy: boolean }>();
const emit = defineEmits<{ refresh: [] }>();
</script>

<template>
  <NAlert type="warning">
    <div class="row">
      <span><strong>Out of date.</strong> The data have changed since this {{ subject }} was made.</span>
      <NButton size="small" class="push" :disabled="busy" @click="emit('refresh')">
        Refresh with the latest data
      </NButton>
    </div>
  </NAlert>
</template>
