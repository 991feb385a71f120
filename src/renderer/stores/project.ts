import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { shownPlaceIds } from '../../domain/place.ts';
import type { ProjectSummary } from '../../domain/project.ts';
import { call } from '../api.ts';

/** The open project, kept current by the main process. */
export const useProjectStore = defineStore('project', () => {
  const summary = shallowRef<ProjectSummary | null>(null);

  /** Changes with the data but not with runs: a query that reads it reloads only when it must. */
  const dataVersion = computed(() => summary.value && `${summary.value.revision} ${summary.value.path}`);
  const placesById = computed(() => new Map(summary.value?.places.map((place) => [place.id, place])));
  const signalNames = computed(() => summary.value?.signals.map(({ name }) => name) ?? []);
  const shownAs = computed(() => shownPlaceIds(summary.value?.places ?? []));

  async function connect(): Promise<void> {
    window.epidesk.subscribe((event) => {
      if (event.type === 'project') summary.value = event.project;
    });
    summary.value = await call('project.summary', {});
  }

  return { summary, dataVersion, placesById, signalNames, shownAs, connect };
});
