<script setup lang="ts">
import { computed } from 'vue';
import type { TopicMeasures } from '../../domain/topics.ts';
import { formatNumber } from '../../domain/words.ts';
import TermHint from '../components/TermHint.vue';
import { useTopicStore } from './store.ts';

const { measures } = defineProps<{ measures: TopicMeasures }>();
const store = useTopicStore();

const facts = computed(() => {
  const { coherence, diversity, quality } = measures[store.wording];
  return [
    [
      'Coherence',
      coherence.toFixed(3),
      "How often a topic's top 10 words occur in the same documents: 0 is chance, and 1 is always.",
    ],
    [
      'Diversity',
      diversity.toFixed(2),
      "The share of different words among all topics' top 25. At 1, no two topics share a word.",
    ],
    [
      'Quality',
      quality.toFixed(3),
      'Coherence times diversity. Higher is better; compare it only on the same documents.',
    ],
    [
      'Held-out perplexity',
      measures.perplexity === null ? 'too few documents' : formatNumber(measures.perplexity),
      'Among how many words the model is in effect guessing, on documents that it did not learn from. Lower is better.',
    ],
  ];
});
</script>

<template>
  <span v-for="[term, value, explanation] in facts" :key="term"
    ><TermHint :term :explanation /> {{ value }}</span
  >
</template>
