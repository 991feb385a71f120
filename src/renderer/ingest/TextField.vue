<script setup lang="ts">
import { NInput } from 'naive-ui';
import { ref, watchEffect } from 'vue';

/** Hands over its text once the user has finished typing, since each change reads the file again. */
const { value, placeholder = '' } = defineProps<{ label: string; value: string; placeholder?: string }>();
const emit = defineEmits<{ change: [text: string] }>();

const typed = ref('');
watchEffect(() => (typed.value = value));

function finish(): void {
  const text = typed.value.trim();
  if (text !== value) emit('change', text);
}
</script>

<template>
  <NInput
    v-model:value="typed"
    size="small"
    :placeholder
    :input-props="{ 'aria-label': label, dir: 'auto' }"
    @change="finish"
  />
</template>
