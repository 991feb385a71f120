import type { FeatureLabel } from '../../domain/explanation.ts';
import { dynamicsOf, type Dynamics } from '../forecast/dynamics.ts';
import { errorQuantiles, scaleOf } from '../forecast/errors.ts';
import { effectivePeriods, type Moment } from '../forecast/examples.ts';
import type { StageContext } from '../forecast/forecaster.ts';
import { fittedLeads } from '../forecast/leads.ts';
import { fitTrees, type Features, type TreeModel } from '../trees/index.ts';
import type { Selection } from './choose.ts';
import { carriedChanges, coreColumn, periodsAhead } from './core.ts';
import { crossValidator, LEAST_TRAINING_PERIODS } from './folds.ts';
import { leadOf, sampleMoments, taskAt, type LeadTask } from './rows.ts';
import { selectionHorizons } from './schedule.ts';
import { featureColumns, labelOf, windowsOf, type WindowFeature } from './sources.ts';
import { atRows, tableOfColumns, upTo } from './table.ts';
import { USUAL_TREES } from './tuning.ts';

/** The model of the change at one lead. */
export interface LeadFit {
  lead: number;
  ahead: number;
  /** By place, what each core feature adds to the change before anything is learnt. */
  carried: number[][];
  /** The share of the trees' prediction that is added to it. */
  trust: number;
  selection: Selection;
  labels: FeatureLabel[];
  /** The features of the rows learnt from, and of each place at its last report. */
  past: Features;
  present: Features;
  /** Their mean is the prediction: one on the core features, and one for each bag. */
  members: TreeModel[];
  /** Quantiles of the out-of-fold error, in units of `scaleOf`. */
  errors: number[];
}

const MOST_ROWS = 1500;
/** Trees that have seen one wave expect it again, so with this many periods of evidence they count by half. */
const HALF_TRUST_PERIODS = 25;
/** The logistic errors that are assumed before any are seen count for this many periods of evidence. */
const PRIOR_PERIODS = 10;
/** Beside two outcomes end to end, one to learn and one to test: a first report, and the periods to learn from. */
const SPARE_PERIODS = 1 + LEAST_TRAINING_PERIODS;

/** The periods of history needed to learn, and to test out of fold, the step that starts `lead` periods ahead. */
export const periodsNeeded = (lead: number, width: number) => 2 * Math.ceil(lead + width) + SPARE_PERIODS;

export function nearest(values: number[], wanted: number): number {
  const distances = values.map((value) => Math.abs(value - wanted));
  return distances.indexOf(Math.min(...distances));
}

function outOfFoldQuantiles(
  dynamics: Dynamics,
  task: LeadTask,
  errors: Float64Array[],
  ahead: number,
): number[] {
  const tested = task.folds.flatMap(({ test }) => test.map((row) => task.examples[row]));
  const scaled = errors
    .flatMap((own) => [...own])
    .map((error, at) => error / scaleOf(dynamics, tested[at], ahead));
  const weights = tested.map(({ weight }) => weight);
  const periods = effectivePeriods(dynamics.history, tested);
  return errorQuantiles(scaled, weights, ahead, periods / (periods + PRIOR_PERIODS));
}

/** Gives a chosen feature's column, reading each source's windows only once. */
function columnReader(context: StageContext, moments: Moment[]): (feature: WindowFeature) => Float32Array {
  const windows = new Map<string, (Float64Array | null)[]>();
  return ({ source, index }) => {
    const key = JSON.stringify(source);
    if (!windows.has(key)) windows.set(key, windowsOf(context, source, moments));
    return featureColumns(windows.get(key)!, [index])[0];
  };
}

/** One fit for each lead that can be learnt, or none if the history is too short for the last horizon. */
export function fitLeads(context: StageContext): LeadFit[] {
  const { history, settings, random, progress } = context;
  const { length, width } = history;
  if (length < periodsNeeded(leadOf(context, settings.horizons), width)) return [];
  const dynamics = dynamicsOf(history);
  const past = sampleMoments(history, MOST_ROWS, random);
  const moments = [...past, ...history.places.map(({ last }, place) => ({ place, time: last }))];
  const presentRows = upTo(history.places.length).map((place) => past.length + place);
  const read = columnReader(context, moments);
  const selectionLeads = selectionHorizons(settings.horizons).map((horizon) => leadOf(context, horizon));
  // Late reports lengthen the leads. Beyond what the history can teach, the furthest fit is widened instead.
  const furthest = Math.max(0, Math.floor((length - SPARE_PERIODS) / 2) - width);
  const leads = [...new Set(fittedLeads(history).map((lead) => Math.min(lead, furthest)))];

  return leads.flatMap((lead, done) => {
    progress(done / leads.length);
    const task = taskAt(dynamics, settings.signal, past, lead);
    if (task.folds.length === 0) return [];
    const selection = context.inputs[nearest(selectionLeads, lead)] as Selection;
    const { core } = task;
    // A signal that is no longer reported cannot help, and the trees would not know what to make of its absence.
    const added = selection.features
      .map((feature, index) => ({ index, label: labelOf(feature), column: read(feature) }))
      .filter(
        ({ column }) => 2 * atRows(column, presentRows).filter(Number.isFinite).length >= presentRows.length,
      );
    const columns = [
      ...core.map((feature) => coreColumn(feature, moments)),
      ...added.map(({ column }) => column),
    ];
    const table = columns.map((column) => atRows(column, task.rows));
    const { binned, errors } = crossValidator(table, task, random());
    const fit = (bag: number[], trees: Selection['treeSettings']) =>
      fitTrees(binned, task.target, trees, {
        columns: upTo(columns.length).filter(
          (at) => at < core.length || bag.includes(added[at - core.length].index),
        ),
        weights: task.weights,
        random,
      });
    const ahead = periodsAhead(history, lead);
    const periods = effectivePeriods(history, task.examples);
    return {
      lead,
      ahead,
      trust: periods / (periods + HALF_TRUST_PERIODS),
      carried: moments.slice(past.length).map((moment) => carriedChanges(core, moment)),
      selection,
      labels: [...core, ...added].map(({ label }) => label),
      past: tableOfColumns(table),
      present: tableOfColumns(columns.map((column) => atRows(column, presentRows))),
      members: [fit([], USUAL_TREES), ...selection.bags.map((bag) => fit(bag, selection.treeSettings))],
      errors: outOfFoldQuantiles(dynamics, task, errors(upTo(columns.length), selection.treeSettings), ahead),
    };
  });
}
