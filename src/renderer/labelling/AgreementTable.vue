<script setup lang="ts">
import { computed } from 'vue';
import { formatAgreement, type Agreement } from '../../domain/teams.ts';
import { counted, formatNumber, listed } from '../../domain/words.ts';
import NumberTable from '../components/NumberTable.vue';
import TermHint from '../components/TermHint.vue';

const { agreement } = defineProps<{ agreement: Agreement }>();

const used = computed(() => agreement.labels.filter((label) => label.used > 0));
const people = computed(() =>
  agreement.annotators.map(({ name, labelled }) => `${name} (${counted(labelled, 'article')})`),
);
</script>

<template>
  <section class="card stack" aria-label="Agreement">
    <h2>Agreement</h2>
    <p class="finding">{{ agreement.finding }}</p>
    <p v-if="people.length > 0" class="muted">Labelled by {{ listed(people, 12) }}.</p>
    <NumberTable v-if="used.length > 0" label="Agreement by label">
      <thead>
        <tr>
          <th style="text-align: start">Label</th>
          <th>
            <TermHint term="Articles" explanation="The shared articles to which anyone gave the label." />
          </th>
          <th>Disputed</th>
          <th>
            <TermHint
              term="Krippendorff’s alpha"
              explanation="The whole team’s agreement: 1 is perfect and 0 is no better than chance. From 0.80 a label is reliable, and from 0.67 tentative."
            />
          </th>
          <th>
            <TermHint
              term="Cohen’s kappa"
              explanation="Two people’s agreement: 1 is perfect and 0 is no better than chance. In a larger team, the average over its pairs."
            />
          </th>
          <th>Verdict</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="label in used" :key="label.name">
          <th scope="row" dir="auto">{{ label.name }}</th>
          <td>{{ formatNumber(label.used) }}</td>
          <td>{{ formatNumber(label.disputed) }}</td>
          <td>{{ formatAgreement(label.alpha) }}</td>
          <td>{{ formatAgreement(label.kappa) }}</td>
          <td>{{ label.verdict }}</td>
        </tr>
      </tbody>
    </NumberTable>
  </section>
</template>
