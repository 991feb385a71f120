<script setup lang="ts">
import { NInput } from 'naive-ui';

const search = defineModel<string>({ required: true });
</script>

<template>
  <NInput
    v-model:value="search"
    style="width: 190px"
    size="small"
    clearable
    placeholder="Find a place"
    :input-props="{ 'aria-label': 'Find a place' }"
    @keydown.enter.stop
  />
</template>
