<script setup lang="ts">
import type { TopicView } from '../../domain/topic-views.ts';
import { formatPercent } from '../../domain/words.ts';
import TopicWords from './TopicWords.vue';
import { useTopicStore } from './store.ts';

defineProps<{
  topics: (Pick<TopicView, 'id' | 'distinctive' | 'probable'> | TopicView)[];
  colour?: string;
}>();
const store = useTopicStore();
</script>

<template>
  <div class="cards">
    <TopicWords
      v-for="topic in topics"
      :key="topic.id"
      class="card"
      :colour
      :words="topic[store.wording].slice(0, 12)"
    >
      <div v-if="'name' in topic" class="name">
        <RouterLink :to="`/topics/label/${topic.id}`"
          >{{ topic.id }}. <bdi>{{ topic.name || topic.suggestedName }}</bdi></RouterLink
        >
        <span v-if="topic.share !== null" class="muted">{{ formatPercent(topic.share) }}</span>
      </div>
      <h2 v-else>Topic {{ topic.id }}</h2>
    </TopicWords>
  </div>
</template>

<style scoped>
.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
  gap: 10px;
}

.name {
  display: flex;
  justify-content: space-between;
  gap: 6px;
}

a {
  color: inherit;
  text-decoration: none;
  font-weight: 600;
}
</style>
