<script setup lang="ts">
/** The default slot holds the buttons that lead on. */
defineProps<{ title: string; description: string }>();
</script>

<template>
  <section class="empty card stack">
    <h2>{{ title }}</h2>
    <p class="muted">{{ description }}</p>
    <div v-if="$slots.default" class="row"><slot /></div>
  </section>
</template>

<style scoped>
.empty {
  align-items: center;
  justify-content: center;
  padding: 48px 24px;
  text-align: center;
}

h2 {
  font-size: 17px;
}

p {
  max-width: 60ch;
}
</style>
