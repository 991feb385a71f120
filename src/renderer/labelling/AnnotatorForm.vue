<script setup lang="ts">
import { NButton, NInput } from 'naive-ui';
import { onMounted, ref, useTemplateRef } from 'vue';
import EmptyState from '../components/EmptyState.vue';
import { useAnnotator } from './useAnnotator.ts';

const annotator = useAnnotator();
const name = ref('');
const field = useTemplateRef('field');
onMounted(() => field.value?.focus());
</script>

<template>
  <EmptyState
    title="Who is labelling?"
    description="Your name is saved with each decision, so that a team can compare its work. Spell it the same way each time."
  >
    <form class="row" @submit.prevent="annotator = name.trim().normalize()">
      <NInput
        ref="field"
        v-model:value="name"
        style="width: 260px"
        placeholder="Your name"
        :maxlength="200"
        :input-props="{ 'aria-label': 'Your name', dir: 'auto' }"
      />
      <NButton type="primary" attr-type="submit" :disabled="!name.trim()">Start labelling</NButton>
    </form>
  </EmptyState>
</template>
