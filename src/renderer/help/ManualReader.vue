<script setup lang="ts">
import { ArrowLeft, X } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { nextTick, onMounted, ref, useTemplateRef } from 'vue';
import { CONTENTS, type ManualPlace } from './links.ts';
import { markdownNodes } from './markdown-nodes.ts';
import { readContents } from './pages.ts';

const emit = defineEmits<{ close: [] }>();

const contents = readContents();
const dialog = useTemplateRef('dialog');
const article = useTemplateRef('article');
const page = ref(CONTENTS);
const visited = ref<{ page: string; scrolled: number }[]>([]);

async function go(place: ManualPlace): Promise<void> {
  visited.value.push({ page: page.value, scrolled: article.value!.scrollTop });
  page.value = place.page;
  await nextTick();
  const heading = article.value!.querySelector<HTMLElement>(
    place.section ? `[data-section="${place.section}"]` : 'h1',
  );
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView();
}

async function goBack(): Promise<void> {
  const last = visited.value.pop()!;
  page.value = last.page;
  await nextTick();
  article.value!.focus();
  article.value!.scrollTop = last.scrolled;
}

const PageText = ({ name }: { name: string }) => markdownNodes(name, go);

onMounted(() => {
  dialog.value!.showModal();
  article.value!.focus();
});
</script>

<template>
  <!-- The screen beneath keeps its state, and must not take keys pressed here for its shortcuts. -->
  <dialog ref="dialog" aria-label="Manual" @close="emit('close')" @keydown.stop @paste.stop>
    <header class="row">
      <strong>Manual</strong>
      <NButton size="small" :disabled="visited.length === 0" @click="goBack">
        <template #icon><ArrowLeft :size="15" /></template>Back
      </NButton>
      <NButton size="small" @click="go({ page: CONTENTS, section: '' })">Contents</NButton>
      <NButton size="small" class="push" @click="dialog!.close()">
        <template #icon><X :size="15" /></template>Close
      </NButton>
    </header>
    <nav aria-label="Pages of the manual">
      <template v-for="{ title, links } in contents" :key="title">
        <p class="muted">{{ title }}</p>
        <a
          v-for="{ href, text } in links"
          :key="href"
          :href
          :aria-current="href === page ? 'page' : undefined"
          @click.prevent="go({ page: href, section: '' })"
          >{{ text }}</a
        >
      </template>
    </nav>
    <article ref="article" tabindex="0"><PageText :key="page" :name="page" /></article>
  </dialog>
</template>

<style scoped>
dialog[open] {
  display: grid;
  grid-template: auto minmax(0, 1fr) / 250px minmax(0, 1fr);
  width: 1180px;
  height: 100%;
  padding: 0;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--surface);
  color: var(--text);
}

dialog::backdrop {
  background: rgb(0 0 0 / 45%);
}

header {
  grid-column: span 2;
  padding: 10px 20px;
  border-bottom: 1px solid var(--border);
}

nav {
  overflow-y: auto;
  padding: 0 10px 12px;
  border-inline-end: 1px solid var(--border);
}

nav p {
  padding: 14px 10px 4px;
  font-size: 12px;
  font-weight: 600;
}

nav a {
  display: block;
  padding: 3px 10px;
  border-radius: 6px;
  color: inherit;
  text-decoration: none;
}

nav a:is(:hover, [aria-current]) {
  background: var(--accent-soft);
  color: var(--accent);
}

article {
  overflow: auto;
  padding: 24px 36px 48px;
  scroll-padding-top: 24px;
  line-height: 1.6;
}

article:focus-visible {
  outline-offset: -2px;
}

article :deep(:is(p, ul, ol, table, pre, blockquote)) {
  margin-block: 12px;
}

article :deep(:is(h2, h3, h4)) {
  margin-top: 26px;
}

article :deep(h2) {
  font-size: 17px;
}

article :deep(td) {
  vertical-align: top;
}

/* A block, so that a line does not break after an option's dashes. */
article :deep(code) {
  display: inline-block;
  max-width: 100%;
  text-decoration: inherit;
  font-size: 12.5px;
  overflow-wrap: break-word;
}

article :deep(:is(pre, blockquote)) {
  margin-inline: 0;
  padding: 10px 14px;
  border-radius: 6px;
  background: var(--page);
  white-space: pre-wrap;
}

/* Screenshots have one shape, so a link to a section lands right before they have loaded. */
article :deep(img) {
  width: 100%;
  aspect-ratio: 1366 / 768;
  border: 1px solid var(--border);
  border-radius: 6px;
  object-fit: contain;
}
</style>
