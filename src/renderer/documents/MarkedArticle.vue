<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { describeDay, type Day } from '../../domain/day.ts';

const {
  text,
  spans,
  place = null,
  note = '',
} = defineProps<{
  text: string;
  spans: { start: number; end: number }[];
  day: Day | null;
  place?: string | null;
  note?: string;
}>();

const EXCERPT = 420;
const whole = ref(false);

/** An excerpt starts shortly before the first marked word. */
const pieces = computed(() => {
  const first = spans[0]?.start ?? 0;
  let at = whole.value || first < EXCERPT / 2 ? 0 : text.lastIndexOf(' ', first - 80) + 1;
  const last = whole.value ? text.length : Math.max(at, first - 80) + EXCERPT;
  const found = [{ text: at > 0 ? '… ' : '', marked: false }];
  for (const { start, end } of spans) {
    if (start < at || end > last) continue;
    found.push(
      { text: text.slice(at, start), marked: false },
      { text: text.slice(start, end), marked: true },
    );
    at = end;
  }
  return [...found, { text: text.slice(at, last) + (last < text.length ? '…' : ''), marked: false }];
});
</script>

<template>
  <article>
    <div class="row muted">
      <bdi>{{ place ?? 'No place' }}</bdi><span>{{ day === null ? 'Undated' : describeDay(day) }}</span
      ><span>{{ note }}</span>
      <NButton
        v-if="text.length > EXCERPT"
        class="push"
        text
        :aria-expanded="whole"
        @click="whole = !whole"
        >{{ whole ? 'Show less' : 'Show more' }}</NButton
      >
    </div>
    <p dir="auto">
      <component :is="piece.marked ? 'mark' : 'span'" v-for="(piece, index) in pieces" :key="index">{{
        piece.text
      }}</component>
    </p>
  </article>
</template>

<style scoped>
article {
  padding-top: 8px;
  border-top: 1px solid var(--border);
}
p {
  white-space: pre-line;
  overflow-wrap: anywhere;
}
mark {
  background: #e69f0055;
  color: inherit;
}
</style>
