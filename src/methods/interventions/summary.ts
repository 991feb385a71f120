import type { LabelModelScore } from '../../domain/label-comparison.ts';
import { auprcScores, averagePrecision, columnOf, precisionRecallCurve } from '../numerics/precision-recall.ts';
import { mean, sum } from '../numerics/summaries.ts';
import { MODEL_TITLES, type runTrial } from './compare.ts';
import type { Panel } from './panel.ts';

const CURVE_POINTS = 200;
/** A smaller gap in AUPRC is within what another sample of weeks would change. */
const CLEAR_GAP = 0.01;

function spreadOf(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / Math.max(1, values.length - 1));
}

/** Scores by label and by place, and the curve, are those of the first seed. */
export function summariseTrials({ labels, places }: Panel, trials: ReturnType<typeof runTrial>[]) {
  const [first] = trials;
  const entries = Map.groupBy(first.marks.keys(), (at) => first.places[Math.floor(at / labels.length)]);
  const ofPlace = (values: ArrayLike<number>, place: number) => (entries.get(place) ?? []).map((at) => values[at]);
  const models = [...first.scores].map(([name, scores]): LabelModelScore => {
    const areas = trials.map((trial) => auprcScores(trial.marks, trial.scores.get(name)!, labels.length));
    const [weighted, macro] = [areas.map((area) => area.weighted), areas.map((area) => area.macro)];
    const { recall, precision } = precisionRecallCurve(first.marks, scores);
    const thinned = (values: number[]) => values.filter((_, at) => at % Math.ceil(values.length / CURVE_POINTS) === 0 || at === values.length - 1);
    return {
      name,
      title: MODEL_TITLES[name],
      weightedAuprc: mean(weighted),
      macroAuprc: mean(macro),
      weightedSpread: spreadOf(weighted),
      macroSpread: spreadOf(macro),
      byLabel: areas[0].byLabel,
      byPlace: places.map((_, place) => averagePrecision(ofPlace(first.marks, place), ofPlace(scores, place)) || null),
      curve: { recall: thinned(recall), precision: thinned(precision) },
    };
  });
  const [joined, noText] = models.map(({ weightedAuprc }) => weightedAuprc);
  const finding = joined - noText > CLEAR_GAP ? 'The news helps' : 'The news adds nothing clear';
  return {
    trainCases: first.division.train.length,
    testCases: first.places.length,
    labels: labels.map((name, label) => ({ name, positives: sum(columnOf(first.marks, label, labels.length)) })),
    places: places.map(({ name }, place) => ({ name, positives: sum(ofPlace(first.marks, place)) })),
    models: models.sort((one, other) => other.weightedAuprc - one.weightedAuprc),
    verdict: first.scores.has('random-omega')
      ? `${finding}: the default scores ${joined.toFixed(3)} in weighted AUPRC, against ${noText.toFixed(3)} with no text.`
      : `With no text, country and recent history score ${noText.toFixed(3)} in weighted AUPRC.`,
  };
}
