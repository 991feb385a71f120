<script setup lang="ts">
import { NButton, NInput, NSelect } from 'naive-ui';
import { computed } from 'vue';
import { QUANTILE_LEVELS, quantileTitle, type DataElement } from '../../../domain/forecast.ts';

const elements = defineModel<DataElement[]>({ required: true });

const unused = computed(() =>
  QUANTILE_LEVELS.filter((level) => elements.value.every((element) => element.level !== level)).map(
    (level) => ({ value: level, label: quantileTitle(level) }),
  ),
);

function setId(level: number, id: string): void {
  elements.value = elements.value.map((element) => (element.level === level ? { level, id } : element));
}
</script>

<template>
  <fieldset class="card elements">
    <legend>Data elements in your DHIS2</legend>
    <p class="muted">
      Type the id or code of the data element for each number that you send. The 97.5% quantile is the number
      that the outcome stays under 97.5 times in 100.
    </p>
    <div v-for="{ level, id } in elements" :key="level" class="element">
      <span>{{ quantileTitle(level) }}</span>
      <NInput
        :value="id"
        size="small"
        placeholder="Id or code"
        :input-props="{ 'aria-label': quantileTitle(level), spellcheck: false }"
        @update:value="setId(level, $event)"
      />
      <NButton
        size="small"
        quaternary
        :aria-label="`Remove the ${quantileTitle(level).toLowerCase()}`"
        @click="elements = elements.filter((element) => element.level !== level)"
      >
        Remove
      </NButton>
    </div>
    <NSelect
      v-if="unused.length > 0"
      :value="null"
      :options="unused"
      size="small"
      placeholder="Add a quantile"
      aria-label="Add a quantile"
      @keydown.enter.stop
      @update:value="elements = [...elements, { level: $event, id: '' }]"
    />
  </fieldset>
</template>

<style scoped>
.elements {
  display: grid;
  gap: 8px;
  margin: 0;
}

.element {
  display: grid;
  grid-template-columns: 8em 1fr auto;
  gap: 8px;
  align-items: center;
}
</style>
