import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { Classification, TopicLabelHeatMap } from '../../domain/classify.ts';
import type { Day } from '../../domain/day.ts';
import type { Scoring } from '../../domain/interventions.ts';
import type { KeptComparison, LabelComparison, Split } from '../../domain/label-comparison.ts';
import { call } from '../api.ts';
import { useAction } from '../composables/useAction.ts';
import { useJob } from '../composables/useJob.ts';
import { useCollectionStore } from '../stores/collection.ts';
import { useProjectStore } from '../stores/project.ts';

/** What the label models learn from, and their results, which outlast a visit to another screen. */
export const useInterventionStore = defineStore('interventions', () => {
  const project = useProjectStore();
  const collection = useCollectionStore();
  const chosenTrain = ref<string>();
  /** The most labelled first, so that a few trial labels do not displace a whole imported set. */
  const labelled = computed(() =>
    collection.all
      .filter((one) => one.labelled > 0)
      .sort((one, other) => other.labelled - one.labelled)
      .map(({ name }) => name),
  );
  const train = computed(
    () => labelled.value.find((name) => name === chosenTrain.value) ?? labelled.value.at(0),
  );
  const hasMeasures = computed(() => Boolean(project.summary?.measures));
  const sources = computed(() => ({ on: collection.name, train: train.value }));

  const comparison = shallowRef<KeptComparison | null>();
  const { busy: comparing, error: comparisonError, run } = useAction();
  const classified = shallowRef<{
    on: string;
    train: string;
    result: Classification;
    heatMap?: TopicLabelHeatMap;
  }>();
  const classification = useAction();
  watch(
    () => project.summary?.path,
    () => (comparison.value = classified.value = undefined),
  );

  const job = useJob();

  async function compare(
    unit: LabelComparison['unit'],
    split: Split,
    weekly: { splitAt?: Day; scoring: Scoring },
  ): Promise<void> {
    comparison.value = await run(async () => {
      await job.track(
        unit === 'document'
          ? call('classify.compare', { train: train.value!, split })
          : call('interventions.compare', { ...sources.value, split, ...weekly }),
      );
      return call('interventions.lastComparison', { unit });
    });
  }

  async function classify(): Promise<void> {
    const chosen = { on: collection.name!, train: train.value! };
    await classification.run(async () => {
      const result = await call('classify.run', chosen);
      // The classification stands even if there are too few documents for topics.
      classified.value = { ...chosen, result };
      classified.value = {
        ...chosen,
        result,
        heatMap: await call('classify.heatMap', { train: chosen.train }),
      };
    });
  }

  return {
    classified,
    classifying: classification.busy,
    classifyError: classification.error,
    classify,
    chosenTrain,
    labelled,
    train,
    hasMeasures,
    sources,
    comparison,
    comparing,
    comparisonError,
    compare,
    stopComparing: job.stop,
  };
});
