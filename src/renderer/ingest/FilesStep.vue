<script setup lang="ts">
import { FileSpreadsheet, FileUp } from '@lucide/vue';
import { NAlert, NButton } from 'naive-ui';
import { IMPORT_KINDS, type ImportKind } from '../../domain/ingest.ts';
import { fileName } from '../file-name.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import { useProjectStore } from '../stores/project.ts';
import { KIND_WORDS } from './kinds.ts';
import type { ChosenFile } from './useIngest.ts';

const files = defineModel<ChosenFile[]>({ required: true });
const emit = defineEmits<{ choose: [] }>();

const project = useProjectStore();

const KINDS = IMPORT_KINDS.map((value) => ({ value, label: KIND_WORDS[value].title }));
</script>

<template>
  <NAlert v-if="project.summary?.simulated" type="info"
    >This project is simulated, so your own files go into a new one. You will be asked where to save
    it.</NAlert
  >
  <section class="card stack drop">
    <FileUp :size="30" class="muted" />
    <p>Drop CSV or Excel files here, just as you received them. They are read, never changed.</p>
    <NButton :type="files.length > 0 ? 'default' : 'primary'" @click="emit('choose')">Choose files…</NButton>
    <dl>
      <template v-for="{ title, description } in KIND_WORDS" :key="title">
        <dt>{{ title }}</dt>
        <dd class="muted">{{ description }}</dd>
      </template>
    </dl>
  </section>
  <section v-if="files.length > 0" class="card stack" aria-label="Chosen files">
    <div v-for="file in files" :key="file.path" class="row">
      <FileSpreadsheet :size="18" class="muted" />
      <strong dir="auto" :title="file.path">{{ fileName(file.path) }}</strong>
      <span class="muted push">{{ file.kind ? 'Holds' : 'Looking inside…' }}</span>
      <ChoiceButtons
        :label="`What ${fileName(file.path)} holds`"
        :model-value="file.kind ?? ''"
        :options="KINDS"
        @update:model-value="file.kind = $event as ImportKind"
      />
      <NButton
        size="small"
        quaternary
        :aria-label="`Remove ${fileName(file.path)}`"
        @click="files = files.filter((other) => other !== file)"
      >
        Remove
      </NButton>
    </div>
    <p v-if="new Set(files.flatMap((file) => file.kind ?? [])).size > 1" class="muted">
      These files hold different things, so they are imported in turn, counts first.
    </p>
  </section>
</template>

<style scoped>
.drop {
  align-items: center;
  padding-block: 32px;
  border-style: dashed;
  border-width: 2px;
}

dl {
  display: grid;
  grid-template-columns: auto auto;
  gap: 2px 16px;
  margin: 12px 0 0;
}

dd {
  margin: 0;
}
</style>
