<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { ImportInspection, ImportProblem } from '../../domain/ingest.ts';
import DifferenceList from './DifferenceList.vue';
import ProblemGroup from './ProblemGroup.vue';
import RowAccount from './RowAccount.vue';

const { inspection } = defineProps<{ inspection: ImportInspection }>();
const emit = defineEmits<{ saveRejected: [] }>();

const GROUPS: { kind: ImportProblem['kind']; title: string; explanation: string }[] = [
  {
    kind: 'rejected',
    title: 'Rows that cannot be used',
    explanation: 'To keep them, correct the file and read it again.',
  },
  {
    kind: 'repair',
    title: 'Repairs',
    explanation:
      'The values are kept as given. You can see each repair, and switch it off, on the Data screen.',
  },
  { kind: 'notice', title: 'Worth knowing', explanation: 'These need nothing from you.' },
];

const byKind = computed(() => Map.groupBy(inspection.problems, (problem) => problem.kind));
</script>

<template>
  <p v-if="inspection.summary" class="finding">{{ inspection.summary }}</p>
  <DifferenceList
    v-if="inspection.differences && (inspection.reused || inspection.differences.revised > 0)"
    :differences="inspection.differences"
  />
  <RowAccount v-if="inspection.rows.read > 0" :rows="inspection.rows">
    <NButton v-if="inspection.rows.rejected > 0" size="small" class="push" @click="emit('saveRejected')">
      Save the rejected rows…
    </NButton>
  </RowAccount>
  <template v-for="{ kind, title, explanation } in GROUPS" :key="kind">
    <ProblemGroup v-if="byKind.has(kind)" :title :explanation :problems="byKind.get(kind) ?? []" />
  </template>
  <p v-if="inspection.problems.length + inspection.questions.length === 0" class="muted">
    No problems were found. Press Import to add the data to the project.
  </p>
</template>
