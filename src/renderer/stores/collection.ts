import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import { useProjectStore } from './project.ts';

/** The collection of documents that the screens show. */
export const useCollectionStore = defineStore('collection', () => {
  const project = useProjectStore();
  const chosen = ref<string>();
  const all = computed(() => project.summary?.collections ?? []);
  const current = computed(() => all.value.find(({ name }) => name === chosen.value) ?? all.value.at(0));
  const name = computed(() => current.value?.name);
  /** Changes only when a query of its documents must reload. */
  const version = computed(
    () => current.value && `${current.value.id} ${current.value.revision} ${project.summary?.path}`,
  );
  return { chosen, all, current, name, version };
});
