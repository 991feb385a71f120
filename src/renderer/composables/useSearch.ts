import { computed, ref } from 'vue';

/** Without case or accents, so that "bie" finds Bié. */
function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();
}

/** The items whose text holds what the user has typed into `search`. */
export function useSearch<Item>(items: () => Item[], textOf: (item: Item) => string) {
  const search = ref('');
  const found = computed(() => {
    const wanted = folded(search.value);
    return wanted ? items().filter((item) => folded(textOf(item)).includes(wanted)) : items();
  });
  return { search, found };
}
