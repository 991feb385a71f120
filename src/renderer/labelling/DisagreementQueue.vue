<script setup lang="ts">
import { NButton, NInput } from 'naive-ui';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { describeDecision } from '../../domain/labelling.ts';
import type { LabelDecision } from '../../domain/labels.ts';
import type { Agreement } from '../../domain/teams.ts';
import { counted } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import FormField from '../components/FormField.vue';
import { useAction } from '../composables/useAction.ts';
import ArticleLabeller from './ArticleLabeller.vue';
import { useAnnotator } from './useAnnotator.ts';

type Answer = Pick<LabelDecision, 'outcome' | 'labels' | 'note'>;

const { collection, agreement } = defineProps<{ collection: string; agreement: Agreement }>();

const annotator = useAnnotator();
const { error, run } = useAction();
const settling = ref(false);
const card = useTemplateRef('card');
// The card lies at the foot of the page, so the article would open out of sight.
watch(settling, () => card.value?.scrollIntoView({ block: 'end' }), { flush: 'post' });
const skipped = ref(0);
const current = computed(() => agreement.disagreements.at(skipped.value % agreement.disagreements.length));
/** The labels on which everyone agrees start ticked. */
const initial = computed(() => {
  const votes = current.value?.votes ?? [];
  return {
    labels:
      votes[0]?.labels.filter(({ name }) =>
        votes.every(({ labels }) => labels.some((label) => label.name === name)),
      ) ?? [],
  };
});

function decide(documentId: number, { outcome, labels, note }: Answer): void {
  if (outcome === 'skipped') skipped.value++;
  else
    void run(() =>
      call('teams.settle', { collection, documentId, annotator: annotator.value, labels, note }),
    );
}
</script>

<template>
  <section ref="card" class="card stack" aria-label="Disagreements">
    <h2>Disagreements</h2>
    <p v-if="!current">No disagreement is left to settle.</p>
    <template v-else>
      <p>
        {{ counted(agreement.unsettled, 'article') }} to settle. Your decision outranks the others, which are
        kept.
      </p>
      <template v-if="settling">
        <table class="plain-table" aria-label="What each person said">
          <tbody>
            <tr v-for="vote in current.votes" :key="vote.annotator">
              <td>
                <strong dir="auto">{{ vote.annotator }}</strong>
              </td>
              <td dir="auto">{{ describeDecision({ outcome: 'labelled', labels: vote.labels }) }}</td>
              <td class="muted" dir="auto">{{ vote.note }}</td>
            </tr>
          </tbody>
        </table>
        <ErrorNote :message="error" />
        <ArticleLabeller
          :key="current.documentId"
          :collection="collection"
          :document-id="current.documentId"
          :initial="initial"
          @decide="decide(current.documentId, $event)"
        />
      </template>
      <div v-else class="row start">
        <FormField label="Settled by">
          <NInput
            v-model:value="annotator"
            placeholder="Your name"
            :input-props="{ 'aria-label': 'Settled by', dir: 'auto' }"
          />
        </FormField>
        <NButton type="primary" :disabled="!annotator.trim()" @click="settling = true"
          >Start settling</NButton
        >
      </div>
    </template>
  </section>
</template>

<style scoped>
.start {
  align-items: end;
}
</style>
