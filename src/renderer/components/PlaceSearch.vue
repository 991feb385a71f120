<script setup lang="ts">
import { Search } from '@lucide/vue';
import { NInput } from 'naive-ui';

const text = defineModel<string>({ required: true });
</script>

<template>
  <NInput
    v-model:value="text"
    class="search"
    size="small"
    clearable
    placeholder="Find a place"
    :input-props="{ 'aria-label': 'Find a place', dir: 'auto' }"
    @keydown.enter.stop
  >
    <template #prefix><Search :size="14" /></template>
  </NInput>
</template>

<style scoped>
.search {
  max-width: 260px;
}
</style>
