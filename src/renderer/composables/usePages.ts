import { computed, reactive, ref, watch } from 'vue';

export interface Pages<Item = unknown> {
  shown: Item[];
  /** The index of the first item shown. */
  start: number;
  total: number;
  turn(by: 1 | -1): void;
}

/** A long list, a page at a time. It starts again from the first page when the list changes. */
export function usePages<Item>(items: () => readonly Item[], size: number): Pages<Item> {
  const start = ref(0);
  watch(items, () => (start.value = 0));
  return reactive({
    start,
    shown: computed(() => items().slice(start.value, start.value + size)),
    total: computed(() => items().length),
    turn: (by: 1 | -1) => (start.value += by * size),
  });
}
