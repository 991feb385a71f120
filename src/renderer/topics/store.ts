import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { LiveTopics } from '../../domain/topic-views.ts';
import { call } from '../api.ts';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useCollectionStore } from '../stores/collection.ts';
import { useProjectStore } from '../stores/project.ts';

/** The chosen model's view of the chosen collection, and the training under way. */
export const useTopicStore = defineStore('topics', () => {
  const project = useProjectStore();
  const collection = useCollectionStore();
  const chosenId = ref<number>();
  const wording = ref<'distinctive' | 'probable'>('distinctive');
  const live = shallowRef<LiveTopics | null>(null);
  const { busy, error, run } = useAction();

  const models = computed(() => project.summary?.topicModels ?? []);
  const modelId = computed(
    () => (models.value.find(({ id }) => id === chosenId.value) ?? models.value.at(0))?.id,
  );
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

  /** Runs a training, and follows its topics until it ends. */
  function follow(training: () => Promise<{ modelId: number }>) {
    return run(async () => {
      const timer = setInterval(async () => {
        const latest = await call('topics.live', {});
        if (busy.value && latest) live.value = latest;
      }, 700);
      try {
        chosenId.value = (await training()).modelId;
      } finally {
        clearInterval(timer);
        live.value = null;
      }
    });
  }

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
    reading,
    courses: courses.data,
    run,
    follow,
  };
});
