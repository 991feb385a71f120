<script setup lang="ts">
import { NCheckbox, NInput } from 'naive-ui';
import { computed, reactive, ref, watch } from 'vue';
import { describeDay } from '../../domain/day.ts';
import { LONGEST_COMMENT, REPORT_SECTIONS, SECTION_TITLES, type ReportSection } from '../../domain/report.ts';
import { call, failureMessage } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import ScreenPage from '../components/ScreenPage.vue';
import { useQuery } from '../composables/useQuery.ts';
import NoDataYet from '../data/NoDataYet.vue';
import { useProjectStore } from '../stores/project.ts';
import SaveReport from './SaveReport.vue';

const CONTENTS: Record<ReportSection, string> = {
  findings: 'What changed, and where to look first',
  map: 'The next forecast by place; needs boundaries',
  forecast: 'Fan charts and their table, the whole area first',
  decisions: 'Unusual counts, chances of a rise, beds and supplies',
  index: 'The Synthetic Index and the highest places',
  interventions: 'Likely changes of measures; needs labels or records',
  'track-record': 'How the models did on past dates',
  problems: 'Missing reports, repairs and doubtful values',
  methods: 'Models and sources',
};

const project = useProjectStore();
const { data: choices, reload } = useQuery(() => (project.summary ? call('report.choices', {}) : undefined));
const sections = ref<ReportSection[]>();
const drafts = reactive<Partial<Record<ReportSection, string>>>({});
const error = ref<string | null>(null);
const chosen = computed(() => sections.value ?? choices.value?.sections ?? []);

function remember(change: { sections?: ReportSection[]; comments?: typeof drafts }): void {
  error.value = null;
  call('report.choose', change).then(reload, (failure) => (error.value = failureMessage(failure)));
}

function include(section: ReportSection, wanted: boolean): void {
  sections.value = REPORT_SECTIONS.filter((name) =>
    name === section ? wanted : chosen.value.includes(name),
  );
  remember({ sections: sections.value });
}

// Saved as they are typed, so that closing the window loses nothing.
watch(drafts, () => remember({ comments: drafts }));

const writtenOn = (section: ReportSection) => choices.value?.comments[section]?.dataUntil ?? null;
</script>

<template>
  <ScreenPage title="Report">
    <NoDataYet v-if="!project.summary?.imports.length" />
    <template v-else-if="choices">
      <SaveReport />
      <ErrorNote :message="error" />
      <section class="card stack" aria-label="Sections and comments">
        <h2>Sections and comments</h2>
        <p class="muted">The project remembers them. A section with nothing to show is left out.</p>
        <div v-for="name in REPORT_SECTIONS" :key="name" class="section">
          <div>
            <NCheckbox
              :checked="chosen.includes(name)"
              :disabled="chosen.length === 1 && chosen[0] === name"
              @update:checked="include(name, $event)"
            >
              {{ SECTION_TITLES[name] }}
            </NCheckbox>
            <p class="muted contents">{{ CONTENTS[name] }}</p>
          </div>
          <div>
            <NInput
              type="textarea"
              placeholder="Add a comment"
              :value="drafts[name] ?? choices.comments[name]?.text ?? ''"
              :autosize="{ minRows: 1, maxRows: 8 }"
              :maxlength="LONGEST_COMMENT"
              :disabled="!chosen.includes(name)"
              :input-props="{ dir: 'auto', 'aria-label': `Comment on ${SECTION_TITLES[name]}` }"
              @update:value="drafts[name] = $event"
            />
            <p v-if="writtenOn(name) !== null" class="muted">
              Written on data up to {{ describeDay(writtenOn(name)!) }}
            </p>
          </div>
        </div>
      </section>
    </template>
  </ScreenPage>
</template>

<style scoped>
.section {
  display: grid;
  grid-template-columns: 380px 1fr;
  gap: 16px;
}

.contents {
  margin-inline-start: 24px;
  font-size: 13px;
}
</style>
