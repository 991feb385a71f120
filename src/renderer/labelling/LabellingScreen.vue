<script setup lang="ts">
import { NButton } from 'naive-ui';
import ScreenPage from '../components/ScreenPage.vue';
import CollectionSelect from '../documents/CollectionSelect.vue';
import NoDocumentsYet from '../documents/NoDocumentsYet.vue';
import { useCollectionStore } from '../stores/collection.ts';
import AnnotatorForm from './AnnotatorForm.vue';
import LabellingQueue from './LabellingQueue.vue';
import SchemeEditor from './SchemeEditor.vue';
import TeamPanel from './TeamPanel.vue';
import { useAnnotator } from './useAnnotator.ts';

const { view = '' } = defineProps<{ view?: string }>();

const VIEWS = { '': 'Articles', scheme: 'Labels and definitions', team: 'Team' };

const collection = useCollectionStore();
const annotator = useAnnotator();
</script>

<template>
  <ScreenPage title="Labelling">
    <template v-if="collection.name" #actions>
      <CollectionSelect />
      <NButton v-if="annotator" quaternary title="Change the name" @click="annotator = ''"
        >Labelling as&nbsp;<bdi>{{ annotator }}</bdi></NButton
      >
    </template>
    <template v-if="collection.name">
      <nav class="views" aria-label="Views of labelling">
        <RouterLink
          v-for="(title, name) in VIEWS"
          :key="name"
          :to="`/labelling/${name}`"
          :aria-current="name === view ? 'page' : undefined"
          >{{ title }}</RouterLink
        >
      </nav>
      <SchemeEditor v-if="view === 'scheme'" :key="collection.name" :collection="collection.name" />
      <TeamPanel v-else-if="view === 'team'" :collection="collection.name" />
      <AnnotatorForm v-else-if="!annotator" />
      <LabellingQueue v-else :key="collection.version" :collection="collection.name" :annotator />
    </template>
    <NoDocumentsYet v-else description="Import articles to label, or a batch file from your team." />
  </ScreenPage>
</template>
