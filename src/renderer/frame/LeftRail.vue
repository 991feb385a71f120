<script setup lang="ts">
import {
  BookOpen,
  ChartSpline,
  Copy,
  FileText,
  Gauge,
  Globe,
  LayoutDashboard,
  LogOut,
  Moon,
  Newspaper,
  Sun,
  Table2,
  Tags,
} from '@lucide/vue';
import { useRoute } from 'vue-router';
import type { ProjectSummary } from '../../domain/project.ts';
import { useCommandStore } from '../stores/commands.ts';
import { isDark, toggleDark } from '../theme.ts';
import AppMark from './AppMark.vue';
import JobsTray from './JobsTray.vue';

defineProps<{ project: ProjectSummary }>();

const SCREENS = [
  { path: '/', title: 'Overview', icon: LayoutDashboard },
  { path: '/data', title: 'Data', icon: Table2 },
  { path: '/forecasts', title: 'Forecasts', icon: ChartSpline },
  { path: '/index', title: 'Index', icon: Gauge },
  { path: '/topics', title: 'Topics', icon: Newspaper },
  { path: '/labelling', title: 'Labelling', icon: Tags },
  { path: '/interventions', title: 'Interventions', icon: Globe },
  { path: '/report', title: 'Report', icon: FileText },
];

const route = useRoute();
const commands = useCommandStore();

const isCurrent = (path: string) => route.path === path || route.path.startsWith(`${path}/`);
</script>

<template>
  <aside class="rail stack">
    <header>
      <AppMark :size="24" />
      <p class="project" dir="auto" :title="project.path">{{ project.name }}</p>
      <p v-if="project.simulated" class="simulated">Simulated data</p>
    </header>
    <nav aria-label="Screens">
      <RouterLink
        v-for="{ path, title, icon } in SCREENS"
        :key="path"
        class="item"
        :to="path"
        :aria-current="isCurrent(path) ? 'page' : undefined"
      >
        <component :is="icon" :size="17" />{{ title }}
      </RouterLink>
    </nav>
    <JobsTray class="jobs" />
    <footer>
      <button class="item" @click="commands.readingManual = true"><BookOpen :size="15" />Manual</button>
      <button class="item" @click="commands.perform('save-copy')"><Copy :size="15" />Save a copy…</button>
      <button class="item" @click="commands.perform('close')"><LogOut :size="15" />Close project</button>
      <button class="item" @click="toggleDark">
        <component :is="isDark ? Sun : Moon" :size="15" />{{ isDark ? 'Light colours' : 'Dark colours' }}
      </button>
    </footer>
  </aside>
</template>

<style scoped>
.rail {
  overflow-y: auto;
  padding: 20px 10px 10px;
  border-inline-end: 1px solid var(--border);
  background: var(--surface);
}

header {
  padding-inline: 10px;
}

.project {
  overflow: hidden;
  margin-top: 10px;
  color: var(--muted);
  text-overflow: ellipsis;
  white-space: nowrap;
}

.simulated {
  width: fit-content;
  margin-top: 6px;
  padding: 0 8px;
  border: 1px solid;
  border-radius: 10px;
  color: var(--warning);
  font-size: 12px;
  font-weight: 600;
}

.item {
  display: flex;
  align-items: center;
  gap: 10px;
  width: 100%;
  margin-bottom: 2px;
  padding: 7px 10px;
  border: 0;
  border-radius: 6px;
  background: none;
  color: inherit;
  font: inherit;
  text-decoration: none;
  cursor: pointer;
}

.item:hover {
  background: var(--page);
}

.item[aria-current] {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 600;
}

.jobs {
  margin-top: auto;
}

footer {
  padding-top: 8px;
  border-top: 1px solid var(--border);
  color: var(--muted);
  font-size: 13px;
}

footer .item {
  padding-block: 5px;
}
</style>
