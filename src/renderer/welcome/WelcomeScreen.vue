<script setup lang="ts">
import { FilePlus, FileUp, FlaskConical, FolderOpen, Tags } from '@lucide/vue';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';
import AppMark from '../frame/AppMark.vue';
import JobsTray from '../frame/JobsTray.vue';
import { useCommandStore } from '../stores/commands.ts';

const STARTS = [
  {
    command: 'import',
    icon: FileUp,
    title: 'Start from a data file',
    detail: 'Choose or drop a CSV or Excel table of cases, then say where to save the project.',
  },
  {
    command: 'sample',
    icon: FlaskConical,
    title: 'Try a simulated outbreak',
    detail: 'Look around and make a forecast, with no data of your own.',
  },
  { command: 'new', icon: FilePlus, title: 'New project', detail: 'Begin empty and add data later.' },
  { command: 'open', icon: FolderOpen, title: 'Open a project', detail: 'Carry on with an .epidesk file.' },
  {
    command: 'batch',
    icon: Tags,
    title: 'Label a batch',
    detail: 'Choose or drop the .epibatch file that you were sent, then say where to keep your work.',
  },
] as const;

const commands = useCommandStore();
const { data: recent } = useQuery(() => call('project.recent', {}));
</script>

<template>
  <main class="welcome stack">
    <header>
      <h1><AppMark :size="40" /></h1>
      <p class="muted">
        See where an outbreak stands and where it is heading. Your data stay on this computer.
      </p>
    </header>
    <ErrorNote :message="commands.error" />
    <div class="starts" :aria-busy="commands.busy">
      <button
        v-for="{ command, icon, title, detail } in STARTS"
        :key="command"
        class="start card"
        @click="commands.perform(command)"
      >
        <component :is="icon" :size="22" />
        <strong>{{ title }}</strong>
        <span class="muted">{{ detail }}</span>
      </button>
    </div>
    <p class="muted">
      New to EpiDesk? <a href="#" @click.prevent="commands.readingManual = true">Read the manual</a>, or press
      F1 at any time.
    </p>
    <JobsTray />
    <section v-if="recent?.length" aria-label="Recent projects">
      <h2>Recent projects</h2>
      <button v-for="{ path, name } in recent" :key="path" class="recent" @click="commands.openRecent(path)">
        <strong dir="auto">{{ name }}</strong>
        <span class="muted" :title="path">{{ path }}</span>
      </button>
    </section>
  </main>
</template>

<style scoped>
.welcome {
  max-width: 800px;
  margin-inline: auto;
  padding: 11vh 24px 24px;
}

header p {
  margin-block: 8px 16px;
  font-size: 16px;
}

button {
  color: inherit;
  font: inherit;
  text-align: start;
  cursor: pointer;
}

.starts {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}

.starts[aria-busy='true'] button {
  opacity: 0.6;
  cursor: progress;
}

.start {
  display: grid;
  grid-template-columns: auto 1fr;
  align-content: start;
  gap: 2px 12px;
}

.start:last-child:nth-child(odd) {
  grid-column: span 2;
}

.start:hover {
  border-color: var(--accent);
}

.start svg {
  grid-row: span 2;
  color: var(--accent);
}

h2 {
  margin-bottom: 6px;
}

.recent {
  display: flex;
  gap: 12px;
  width: 100%;
  padding: 6px 10px;
  border: 0;
  border-radius: 6px;
  background: none;
  white-space: nowrap;
}

.recent:hover {
  background: var(--accent-soft);
}

.recent span {
  overflow: hidden;
  text-overflow: ellipsis;
}
</style>
