<script setup lang="ts">
/** The slot holds the head and the body. The first cell of each row names it; the rest are numbers. */
defineProps<{ label: string }>();
</script>

<template>
  <div class="scroller" role="group" tabindex="0" :aria-label="label">
    <table :aria-label="label">
      <slot />
    </table>
  </div>
</template>

<style scoped>
.scroller {
  overflow-x: auto;
}

table {
  width: 100%;
  border-collapse: collapse;
  font-variant-numeric: tabular-nums;
}

table :deep(:is(th, td)) {
  padding: 5px 10px;
  border-bottom: 1px solid var(--border);
  text-align: right;
  white-space: nowrap;
}

table :deep(thead th) {
  color: var(--muted);
  font-size: 13px;
  font-weight: 600;
}

table :deep(:is(tbody th, .name)) {
  text-align: left;
}

table :deep(tbody th) {
  position: sticky;
  left: 0;
  min-width: 14ch;
  background: var(--surface);
  font-weight: inherit;
  white-space: normal;
}
</style>
