<script setup lang="ts">
import { useMessage } from 'naive-ui';
import { defineAsyncComponent, onErrorCaptured, useTemplateRef, watch, watchEffect } from 'vue';
import { useRoute } from 'vue-router';
import { useCommandStore } from '../stores/commands.ts';
import { useProjectStore } from '../stores/project.ts';
import WelcomeScreen from '../welcome/WelcomeScreen.vue';
import DropTarget from './DropTarget.vue';
import LeftRail from './LeftRail.vue';

const ManualReader = defineAsyncComponent(() => import('../help/ManualReader.vue'));

const project = useProjectStore();
const commands = useCommandStore();
const message = useMessage();

window.epidesk.subscribe((event) => {
  if (event.type !== 'menu') return;
  commands.readingManual = event.command === 'manual';
  if (event.command !== 'manual') void commands.perform(event.command);
});

// The welcome screen shows failures in place.
watch(
  () => commands.error,
  (error) => error && project.summary && message.error(error, { duration: 0 }),
);
watch(
  () => commands.confirmation,
  (confirmation) => confirmation && message.success(confirmation),
);
// A stored result of the wrong shape would otherwise leave a part of the screen blank, without a word.
let warnedOf: string | undefined;
onErrorCaptured((error) => {
  if (!(error instanceof TypeError || error instanceof RangeError) || warnedOf === location.hash) return;
  warnedOf = location.hash;
  message.error(
    'A part of this screen could not be shown. A result in the project may be damaged: make it again, or ask for another copy of the project.',
    { duration: 0 },
  );
});
// Each screen opens at its top, wherever the last one was left.
const route = useRoute();
const main = useTemplateRef('main');
watch(
  () => route.path,
  () => main.value?.scrollTo(0, 0),
);
watchEffect(() => (document.title = project.summary ? `${project.summary.name} – EpiDesk` : 'EpiDesk'));
</script>

<template>
  <div v-if="project.summary && !commands.preparingSample" class="frame">
    <LeftRail :project="project.summary" />
    <main ref="main"><RouterView :key="project.summary.path" /></main>
  </div>
  <WelcomeScreen v-else />
  <ManualReader v-if="commands.readingManual" @close="commands.readingManual = false" />
  <DropTarget @drop="commands.takeFiles" />
</template>

<style scoped>
.frame {
  display: grid;
  grid-template: 100% / 208px minmax(0, 1fr);
  height: 100%;
}

main {
  position: relative;
  overflow: auto;
}
</style>
