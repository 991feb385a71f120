import { ref, watch, type Ref } from 'vue';

const STORAGE_KEY = 'annotator';
const annotator = ref(localStorage.getItem(STORAGE_KEY) ?? '');
watch(annotator, (name) => localStorage.setItem(STORAGE_KEY, name));

/** The name under which this computer's user decides. It is empty until they give one. */
export function useAnnotator(): Ref<string> {
  return annotator;
}
