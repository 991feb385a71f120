import type { Dynamics } from '../forecast/dynamics.ts';
import { examplesAt, pastMoments, type Example, type WeightedMoment } from '../forecast/examples.ts';
import type { History } from '../forecast/history.ts';
import { changeOf } from '../forecast/leads.ts';
import type { Random } from '../numerics/random.ts';
import { clamp, mean } from '../numerics/summaries.ts';
import { purgedFolds, type Task } from './folds.ts';

/** Trees under squared loss would chase the odd backlog, so they learn changes cut at this size. */
const LARGEST_CHANGE = 3;

/** Past moments, weighted by the root of their level. A place's first report shows no growth yet, and is left out. */
export function sampleMoments(history: History, most: number, random: Random): WeightedMoment[] {
  const firsts = history.places.map(({ values }) => values.findIndex(Number.isFinite));
  return pastMoments(history, { most, power: 0.5, random }).filter(({ place, time }) => time > firsts[place]);
}

export interface LeadTask extends Task {
  /** The moments whose outcome is known, by their index and with that outcome. */
  rows: number[];
  examples: Example[];
}

/** Predicting the change from each moment's level to the step that starts `lead` periods after it. */
export function taskAt(dynamics: Dynamics, moments: WeightedMoment[], lead: number): LeadTask {
  const { history } = dynamics;
  const found = moments.map((moment) => examplesAt(history, [moment], lead));
  const examples = found.flat();
  const meanWeight = mean(examples.map(({ weight }) => weight));
  return {
    rows: [...found.keys()].filter((row) => found[row].length > 0),
    examples,
    target: examples.map((example) => clamp(changeOf(dynamics, example), -LARGEST_CHANGE, LARGEST_CHANGE)),
    weights: examples.map(({ weight }) => weight / meanWeight),
    folds: purgedFolds(
      examples.map(({ time }) => time),
      Math.ceil(lead + history.width),
    ),
  };
}
