<script setup lang="ts">
import { FileUp } from '@lucide/vue';
import { ref } from 'vue';

const emit = defineEmits<{ drop: [files: File[]] }>();

const dragging = ref(false);

window.addEventListener('dragover', (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  dragging.value = true;
});
window.addEventListener('dragleave', (event) => {
  // A drag that leaves the window enters no other element.
  if (event.relatedTarget === null) dragging.value = false;
});
window.addEventListener('drop', (event) => {
  dragging.value = false;
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  emit('drop', [...event.dataTransfer.files]);
});
</script>

<template>
  <div v-if="dragging" class="drop-target stack">
    <FileUp :size="40" />
    Drop a data file or folder to import it, or a project or batch to open it
  </div>
</template>

<style scoped>
.drop-target {
  position: fixed;
  z-index: 10000;
  inset: 12px;
  align-items: center;
  justify-content: center;
  border: 2px dashed var(--accent);
  border-radius: 12px;
  background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
  color: var(--accent);
  font-size: 18px;
  pointer-events: none;
}
</style>
