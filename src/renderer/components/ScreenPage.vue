<script setup lang="ts">
defineProps<{ title: string }>();
</script>

<template>
  <div class="screen stack">
    <header class="row">
      <h1>{{ title }}</h1>
      <div class="row push"><slot name="actions" /></div>
    </header>
    <slot />
  </div>
</template>

<style scoped>
.screen {
  max-width: 1500px;
  min-height: 100%;
  margin-inline: auto;
  padding: 16px 24px 20px;
}

header {
  min-height: 34px;
}
</style>
