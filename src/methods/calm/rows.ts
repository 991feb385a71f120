import { STEP_DAYS } from '../../domain/step.ts';
import type { Dynamics } from '../forecast/dynamics.ts';
import { examplesAt, pastMoments, type Example, type WeightedMoment } from '../forecast/examples.ts';
import type { StageContext } from '../forecast/forecaster.ts';
import type { History } from '../forecast/history.ts';
import { changeOf } from '../forecast/leads.ts';
import type { Random } from '../numerics/random.ts';
import { clamp, mean, sum } from '../numerics/summaries.ts';
import { carriedChanges, coreFeatures, type CoreFeature } from './core.ts';
import { purgedFolds, type Task } from './folds.ts';

/** Trees under squared loss would chase the odd backlog, so they learn changes cut at this size. */
const LARGEST_CHANGE = 3;

/** The lead of a horizon when the last report ends on the origin. */
export function leadOf({ settings, history }: StageContext, horizon: number): number {
  const periods = STEP_DAYS[settings.step] / STEP_DAYS[history.period];
  return (horizon - 1) * periods;
}

/** Past moments, weighted by the root of their level. A place's first report shows no growth yet, and is left out. */
export function sampleMoments(history: History, most: number, random: Random): WeightedMoment[] {
  const firsts = history.places.map(({ values }) => values.findIndex(Number.isFinite));
  return pastMoments(history, { most, power: 0.5, random }).filter(({ place, time }) => time > firsts[place]);
}

export interface LeadTask extends Task {
  lead: number;
  core: CoreFeature[];
  /** The moments whose outcome is known, by their index and with that outcome. */
  rows: number[];
  examples: Example[];
}

/** Predicting the change from each moment's level to the step that starts `lead` periods after it, beyond carried growth. */
export function taskAt(
  dynamics: Dynamics,
  signal: string,
  moments: WeightedMoment[],
  lead: number,
): LeadTask {
  const { history } = dynamics;
  const found = moments.map((moment) => examplesAt(history, [moment], lead));
  const examples = found.flat();
  const meanWeight = mean(examples.map(({ weight }) => weight));
  const core = coreFeatures(dynamics, signal, lead);
  const leftOver = (example: Example) => changeOf(dynamics, example) - sum(carriedChanges(core, example));
  return {
    lead,
    core,
    rows: [...found.keys()].filter((row) => found[row].length > 0),
    examples,
    target: examples.map((example) => clamp(leftOver(example), -LARGEST_CHANGE, LARGEST_CHANGE)),
    weights: examples.map(({ weight }) => weight / meanWeight),
    folds: purgedFolds(
      examples.map(({ time }) => time),
      Math.ceil(lead + history.width),
    ),
  };
}
