<script setup lang="ts" generic="Item extends { key: string | number }">
import { NVirtualList } from 'naive-ui';
import { useId, useTemplateRef } from 'vue';

/** A long list of which one item is chosen, by a click or the arrow keys. */
const { items } = defineProps<{ label: string; items: Item[]; itemHeight: number; height: number }>();
const chosen = defineModel<Item['key']>({ required: true });
defineSlots<{ default(props: { item: Item }): unknown }>();

const id = useId();
const list = useTemplateRef('list');

const MOVES: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

function move(event: KeyboardEvent): void {
  const distance = MOVES[event.key];
  if (distance === undefined || items.length === 0) return;
  event.preventDefault();
  const current = items.findIndex((item) => item.key === chosen.value);
  const index = Math.max(0, Math.min(items.length - 1, current + distance));
  chosen.value = items[index].key;
  list.value?.scrollTo({ index });
}
</script>

<template>
  <div
    role="listbox"
    tabindex="0"
    :aria-label="label"
    :aria-activedescendant="`${id}-${chosen}`"
    @keydown="move"
  >
    <NVirtualList
      ref="list"
      :default-scroll-key="chosen"
      :items
      :item-size="itemHeight"
      :style="{ height: `${height}px` }"
    >
      <template #default="{ item }">
        <div
          :id="`${id}-${item.key}`"
          :key="item.key"
          class="item"
          role="option"
          :aria-selected="item.key === chosen"
          :style="{ height: `${itemHeight}px` }"
          @click="chosen = item.key"
        >
          <slot :item />
        </div>
      </template>
    </NVirtualList>
  </div>
</template>

<style scoped>
.item {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
  padding-inline: 10px 14px;
  border-radius: 6px;
  cursor: pointer;
}

.item:hover {
  background: var(--page);
}

.item[aria-selected='true'] {
  background: var(--accent-soft);
}
</style>
