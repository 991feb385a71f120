import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import { call } from '../api.ts';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useCollectionStore } from '../stores/collection.ts';
import { useProjectStore } from '../stores/project.ts';
import { groupByTheme } from './themes.ts';
import { useLiveTopics } from './useLiveTopics.ts';

/** The chosen model's view of the chosen collection, and the training under way. */
export const useTopicStore = defineStore('topics', () => {
  const project = useProjectStore();
  const collection = useCollectionStore();
  const chosenId = ref<number>();
  const wording = ref<'distinctive' | 'probable'>('distinctive');
  const live = useLiveTopics();
  const { busy, error, run } = useAction();

  const models = computed(() => project.summary?.topicModels ?? []);
  const modelId = computed(() => {
    const chosen = models.value.find(({ id }) => id === chosenId.value);
    const own = models.value.find(({ collectionId }) => collectionId === collection.current?.id);
    return (chosen ?? own ?? models.value.at(0))?.id;
  });
  watch([() => project.summary?.path, () => collection.name], () => (chosenId.value = undefined));
  const subject = computed(() => ({ modelId: modelId.value!, collection: collection.name }));
  const shown = useQuery(() =>
    project.summary && modelId.value ? call('topics.view', subject.value) : undefined,
  );
  const view = computed(() => (shown.data.value?.model.id === modelId.value ? shown.data.value : undefined));
  /** Naming a topic leaves this as it is, so that courses and articles do not reload. */
  const reading = computed(() =>
    view.value?.application && !live.value
      ? JSON.stringify([collection.version, view.value.model.progress, view.value.application])
      : undefined,
  );
  const courses = useQuery(() => (reading.value ? call('topics.courses', subject.value) : undefined));

  const groups = computed(() => groupByTheme(view.value?.topics ?? []));

  const train = (training: () => Promise<{ modelId: number }>) =>
    run(async () => (chosenId.value = (await training()).modelId));

  const failure = computed(() => error.value ?? shown.error.value ?? courses.error.value);
  return {
    chosenId,
    wording,
    live,
    busy,
    failure,
    models,
    modelId,
    subject,
    view,
    groups,
    reading,
    courses: courses.data,
    run,
    train,
  };
});
