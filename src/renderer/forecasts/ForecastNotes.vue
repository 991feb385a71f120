<script setup lang="ts">
defineProps<{ notes: string[] }>();
</script>

<template>
  <section v-if="notes.length > 0" class="card stack" aria-label="About this forecast">
    <h2>About this forecast</h2>
    <p v-for="note in notes" :key="note">{{ note }}</p>
  </section>
</template>
