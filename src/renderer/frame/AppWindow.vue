<script setup lang="ts">
import { dateEnGB, enGB, NConfigProvider, NMessageProvider } from 'naive-ui';
import AppFrame from './AppFrame.vue';
import { componentTheme, componentOverrides } from './component-theme.ts';
</script>

<template>
  <NConfigProvider
    abstract
    :theme="componentTheme"
    :theme-overrides="componentOverrides"
    :locale="enGB"
    :date-locale="dateEnGB"
  >
    <NMessageProvider closable keep-alive-on-hover :duration="6000"><AppFrame /></NMessageProvider>
  </NConfigProvider>
</template>
