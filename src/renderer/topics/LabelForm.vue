<script setup lang="ts">
import { NInput } from 'naive-ui';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { LONGEST_TOPIC_NAME } from '../../domain/topic-views.ts';
import type { TopicView } from '../../domain/topic-views.ts';
import { call, failureMessage } from '../api.ts';
import FormField from '../components/FormField.vue';
import { useAnnotator } from '../labelling/useAnnotator.ts';
import WordingChoice from './WordingChoice.vue';
import { useTopicStore } from './store.ts';

const { topic } = defineProps<{ topic: TopicView }>();

const store = useTopicStore();
const annotator = useAnnotator();
const { modelId } = store.subject;
const field = useTemplateRef('field');
const start = topic.offered ?? topic;
const label = ref({ name: start.name || topic.suggestedName, theme: start.theme, noise: start.noise });
const themes = computed(() => new Set(store.view?.topics.map(({ theme }) => theme).filter(Boolean)));
const emit = defineEmits<{ failed: [message: string | null] }>();

const save = () =>
  call('topics.name', { modelId, topic: topic.id, annotator: annotator.value, ...label.value });
const saveNow = () => save().catch((failure) => emit('failed', failureMessage(failure)));
defineExpose({ save });

// After the wizard's frame has taken the focus.
watch(field, () => setTimeout(() => field.value?.select()));
</script>

<template>
  <div class="row">
    <FormField
      :label="
        topic.offered
          ? `Name, from topic ${topic.offered.topic} of model ${topic.offered.modelId}`
          : topic.name
            ? 'Name'
            : 'Name, suggested from its words'
      "
      :width="360"
    >
      <NInput
        ref="field"
        v-model:value="label.name"
        placeholder=""
        :maxlength="LONGEST_TOPIC_NAME"
        :input-props="{ 'aria-label': 'Name', dir: 'auto' }"
        @change="saveNow"
      />
    </FormField>
    <FormField label="Theme" :width="240">
      <NInput
        v-model:value="label.theme"
        placeholder="Such as Health care"
        :maxlength="LONGEST_TOPIC_NAME"
        :input-props="{ 'aria-label': 'Theme', dir: 'auto', list: 'themes' }"
        @change="saveNow"
      />
      <datalist id="themes"><option v-for="theme in themes" :key="theme" :value="theme" /></datalist>
    </FormField>
    <label class="noise"
      ><input v-model="label.noise" type="checkbox" @change="saveNow" /> Noise, not a subject</label
    >
    <WordingChoice class="push" />
  </div>
</template>

<style scoped>
.row {
  align-items: end;
}
.noise {
  padding-bottom: 6px;
}
</style>
