<script setup lang="ts">
import SelectField from '../components/SelectField.vue';
import { useCollectionStore } from '../stores/collection.ts';

const collection = useCollectionStore();
</script>

<template>
  <SelectField
    v-if="collection.all.length > 1 && collection.name"
    label="Collection"
    :model-value="collection.name"
    :options="collection.all.map(({ name }) => ({ label: name, value: name }))"
    @update:model-value="collection.chosen = $event"
  />
</template>
