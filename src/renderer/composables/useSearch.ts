import { computed, ref } from 'vue';
import { foldText } from '../../domain/names.ts';

/** The items whose text holds what the user has typed into `search`, whatever the case and accents. */
export function useSearch<Item>(items: () => Item[], textOf: (item: Item) => string) {
  const search = ref('');
  const found = computed(() => {
    const wanted = foldText(search.value.trim());
    return wanted ? items().filter((item) => foldText(textOf(item)).includes(wanted)) : items();
  });
  return { search, found };
}
