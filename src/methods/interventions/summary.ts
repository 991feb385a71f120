import { compareProbabilities, spreadOf } from '../classify/comparison.ts';
import { auprcScores } from '../numerics/precision-recall.ts';
import { mean } from '../numerics/summaries.ts';
import { MODEL_TITLES, type runTrial } from './compare.ts';
import type { Panel } from './panel.ts';

/** A smaller gap in weighted AUPRC is not called a gain. */
const CLEAR_GAP = 0.01;

/** Each seed may have its own test part, so scores by label and by place, and the curves, are those of the first. */
export function summariseTrials({ labels, places }: Panel, trials: ReturnType<typeof runTrial>[]) {
  const [first] = trials;
  const details = compareProbabilities(
    { labels, marks: first.marks, places: first.places.map((place) => places[place].name) },
    [...first.scores].map(([name, scores]) => ({ name, title: MODEL_TITLES[name], runs: [scores] })),
  );
  const models = details.models.map((model) => {
    const areas = trials.map(({ marks, scores }) =>
      auprcScores(marks, scores.get(model.name)!, labels.length),
    );
    const [weighted, macro] = [areas.map((area) => area.weighted), areas.map((area) => area.macro)];
    return {
      ...model,
      weightedAuprc: mean(weighted),
      macroAuprc: mean(macro),
      weightedSpread: spreadOf(weighted),
      macroSpread: spreadOf(macro),
    };
  });
  const [joined, noText] = ['default', 'no-text'].map(
    (wanted) => models.find(({ name }) => name === wanted)!.weightedAuprc,
  );
  const finding = joined - noText > CLEAR_GAP ? 'The news helps' : 'The news adds nothing clear';
  return {
    ...details,
    trainCases: first.division.train.length,
    testCases: first.places.length,
    models: models.sort((one, other) => other.weightedAuprc - one.weightedAuprc),
    verdict: first.scores.has('random-omega')
      ? `${finding}: the default scores ${joined.toFixed(3)} in weighted AUPRC, against ${noText.toFixed(3)} with no text.`
      : `With no text, country and recent history score ${noText.toFixed(3)} in weighted AUPRC.`,
  };
}
