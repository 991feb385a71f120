<script setup lang="ts">
import ChoiceButtons from '../components/ChoiceButtons.vue';
import TermHint from '../components/TermHint.vue';
import { useTopicStore } from './store.ts';

const store = useTopicStore();
const OPTIONS = [
  { value: 'distinctive', label: 'Distinctive' },
  { value: 'probable', label: 'Probable' },
] as const;
</script>

<template>
  <div class="row">
    <TermHint
      term="Words"
      explanation="Probable words are those that the topic uses most. Distinctive words are also rare in other topics."
    />
    <ChoiceButtons v-model="store.wording" label="Words to show" :options="OPTIONS" />
  </div>
</template>
