<script setup lang="ts">
import { computed } from 'vue';
import SelectField from '../components/SelectField.vue';
import CollectionSelect from '../documents/CollectionSelect.vue';
import { optionsOf } from '../components/options.ts';
import { useInterventionStore } from './store.ts';

const store = useInterventionStore();
const options = computed(() => optionsOf(store.labelled));
</script>

<template>
  <CollectionSelect />
  <SelectField
    v-if="store.train"
    label="Learn from the labels of"
    :model-value="store.train"
    :options
    @update:model-value="store.chosenTrain = $event"
  />
</template>
