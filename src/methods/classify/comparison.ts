import type { LabelComparison, LabelModelScore } from '../../domain/label-comparison.ts';
import {
  auprcScores,
  averagePrecision,
  columnOf,
  precisionRecallCurve,
} from '../numerics/precision-recall.ts';
import { mean, sum } from '../numerics/summaries.ts';

const CURVE_POINTS = 100;
/** A smaller lead in weighted AUPRC is not called one. */
const LEAST_LEAD = 0.01;

interface Cases {
  labels: string[];
  /** [case][label] */
  marks: Uint8Array;
  places: (string | undefined)[];
}

export function spreadOf(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / Math.max(1, values.length - 1));
}

function thinnedCurve(marks: Uint8Array, scores: ArrayLike<number>): LabelModelScore['curve'] {
  const { recall, precision } = precisionRecallCurve(marks, scores);
  const step = (at: number) => Math.ceil(CURVE_POINTS * (recall[at] ?? 0));
  const kept = (_: number, at: number) => step(at) > step(at - 1);
  return { recall: recall.filter(kept), precision: precision.filter(kept) };
}

function verdictOf([best, next]: LabelModelScore[], guess: number): string {
  const [first, second, chance] = [best.weightedAuprc, next.weightedAuprc, guess].map((score) =>
    score.toFixed(3),
  );
  const isClear =
    best.weightedAuprc - next.weightedAuprc >
    Math.max(LEAST_LEAD, 2 * Math.hypot(best.weightedSpread, next.weightedSpread));
  const finding = isClear
    ? `${best.title} does best, with a weighted AUPRC of ${first} against ${second} for ${next.title}.`
    : `${best.title} and ${next.title} do about equally well, with a weighted AUPRC of ${first} and ${second}.`;
  return `${finding} Guessing scores ${chance}.`;
}

/** Scores two models or more. Each has one run of [case][label] probabilities for each seed. */
export function compareProbabilities(
  { labels, marks, places }: Cases,
  models: { name: string; title: string; runs: ArrayLike<number>[] }[],
): Pick<LabelComparison, 'labels' | 'places' | 'models' | 'verdict'> {
  const byPlace = [...Map.groupBy(places.keys(), (row) => places[row])]
    .flatMap(([name, rows]) => {
      const cells = rows.flatMap((row) => labels.map((_, label) => row * labels.length + label));
      return name === undefined ? [] : { name, cells, marks: cells.map((cell) => marks[cell]) };
    })
    .sort((one, other) => sum(other.marks) - sum(one.marks));
  const scored = models
    .map(({ name, title, runs }): LabelModelScore => {
      const scores = runs.map((run) => auprcScores(marks, run, labels.length));
      const [weighted, macro] = [scores.map((score) => score.weighted), scores.map((score) => score.macro)];
      return {
        name,
        title,
        weightedAuprc: mean(weighted),
        macroAuprc: mean(macro),
        weightedSpread: spreadOf(weighted),
        macroSpread: spreadOf(macro),
        byLabel: scores[0].byLabel.map(
          (first, label) => first && mean(scores.map(({ byLabel }) => byLabel[label]!)),
        ),
        byPlace: byPlace.map((place) =>
          place.marks.includes(1)
            ? mean(
                runs.map((run) =>
                  averagePrecision(
                    place.marks,
                    place.cells.map((cell) => run[cell]),
                  ),
                ),
              )
            : null,
        ),
        curve: thinnedCurve(marks, runs[0]),
      };
    })
    .sort((one, other) => other.weightedAuprc - one.weightedAuprc);
  return {
    labels: labels.map((name, label) => ({ name, positives: sum(columnOf(marks, label, labels.length)) })),
    places: byPlace.map((place) => ({ name: place.name, positives: sum(place.marks) })),
    models: scored,
    verdict: verdictOf(scored, auprcScores(marks, new Uint8Array(marks.length), labels.length).weighted),
  };
}
