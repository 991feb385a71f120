<script setup lang="ts">
import { FileSpreadsheet, FileUp } from '@lucide/vue';
import { NAlert, NButton, NInput } from 'naive-ui';
import { computed, onMounted, onUnmounted } from 'vue';
import { IMPORT_KINDS, type ImportKind } from '../../domain/ingest.ts';
import { counted } from '../../domain/words.ts';
import { fileName } from '../file-name.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import { useProjectStore } from '../stores/project.ts';
import { KIND_WORDS } from './kinds.ts';
import type { ChosenFile } from './useIngest.ts';

const files = defineModel<ChosenFile[]>({ required: true });
const emit = defineEmits<{ choose: []; chooseFolder: []; paste: [text: string] }>();

function onPaste({ clipboardData }: ClipboardEvent): void {
  const text = clipboardData?.getData('text/plain');
  if (text?.trim()) emit('paste', text);
}

onMounted(() => document.addEventListener('paste', onPaste));
onUnmounted(() => document.removeEventListener('paste', onPaste));

const project = useProjectStore();

const KINDS = IMPORT_KINDS.map((value) => ({ value, label: KIND_WORDS[value].title }));

/** Hundreds of daily files, or the parts of a shapefile, share one line. */
const MOST_LINES = 3;
const lines = computed(() =>
  [...Map.groupBy(files.value, ({ kind }) => kind).values()]
    .flatMap((alike) => (alike.length > MOST_LINES ? [alike] : alike.map((file) => [file])))
    .sort(([one], [other]) => files.value.indexOf(one) - files.value.indexOf(other))
    .map((members) => {
      const [{ path, kind }, ...more] = members;
      const name = fileName(path) + (more.length > 0 ? ` and ${counted(more.length, 'more file')}` : '');
      return { path, kind, name, members };
    }),
);

function setKind(members: ChosenFile[], kind: ImportKind): void {
  for (const file of members) file.kind = kind;
}
</script>

<template>
  <NAlert v-if="project.summary?.simulated" type="info"
    >This project is simulated, so your own files go into a new one. You will be asked where to save
    it.</NAlert
  >
  <section class="card stack drop">
    <FileUp :size="30" class="muted" />
    <p>Drop files or a folder here, just as you received them. They are read, never changed.</p>
    <div class="row">
      <NButton :type="files.length > 0 ? 'default' : 'primary'" @click="emit('choose')"
        >Choose files…</NButton
      >
      <NButton @click="emit('chooseFolder')">Choose a folder…</NButton>
      <NInput
        value=""
        placeholder="Or paste cells with their headers (Ctrl+V)"
        style="width: 310px"
        :input-props="{ 'aria-label': 'Paste cells' }"
      />
    </div>
    <dl>
      <template v-for="{ title, description } in KIND_WORDS" :key="title">
        <dt>{{ title }}</dt>
        <dd class="muted">{{ description }}</dd>
      </template>
    </dl>
  </section>
  <section v-if="files.length > 0" class="card stack" aria-label="Chosen files">
    <div v-for="{ path, kind, name, members } in lines" :key="path" class="row">
      <FileSpreadsheet :size="18" class="muted" />
      <strong dir="auto" class="one-line name" :title="path">{{ name }}</strong>
      <span class="muted push">{{ kind ? 'Holds' : 'Looking inside…' }}</span>
      <ChoiceButtons
        :label="`What ${name} holds`"
        :model-value="kind ?? ''"
        :options="KINDS"
        @update:model-value="setKind(members, $event as ImportKind)"
      />
      <NButton
        size="small"
        quaternary
        :aria-label="`Remove ${name}`"
        @click="files = files.filter((other) => !members.includes(other))"
      >
        Remove
      </NButton>
    </div>
    <p v-if="new Set(files.flatMap((file) => file.kind ?? [])).size > 1" class="muted">
      These files hold different things, so they are imported in turn.
    </p>
  </section>
</template>

<style scoped>
.drop {
  align-items: center;
  padding-block: 16px;
  border-style: dashed;
  border-width: 2px;
}

.name {
  flex: 1;
}

dl {
  display: grid;
  grid-template-columns: auto auto;
  gap: 2px 16px;
  margin: 0;
}

dd {
  margin: 0;
}
</style>
