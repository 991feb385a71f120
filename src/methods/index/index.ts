import type { Dataset } from '../../domain/dataset.ts';
import { Refusal } from '../../domain/refusal.ts';
import {
  FAMILY_TITLES,
  type Family,
  type IndexResult,
  type IndexSeries,
  type IndexSettings,
} from '../../domain/synthetic-index.ts';
import { counted, listed } from '../../domain/words.ts';
import { mean, quantileOfSorted, sum } from '../numerics/summaries.ts';
import { viewAsOf } from '../series/as-of.ts';
import { areasOf } from './areas.ts';
import { fitEnsemble } from './ensemble.ts';
import { fitInputs, inputName, inputValues } from './inputs.ts';
import type { Panel } from './member.ts';
import { correlation, momentsOf, runningMoments, standardised, weightedSum, weightsOf } from './moments.ts';
import { firstReports, latestReports } from './reports.ts';
import { consensusOf } from './transformations.ts';

export { defaultInputs } from './inputs.ts';

const FEWEST_PERIODS = 8;
/** The as-known view fits again whenever the history has grown by this factor. */
const REFIT_GROWTH = 1.5;
/** The share of members that lies beyond each edge of the band. */
const BAND_TAIL = 0.1;
/** Large enough that signals which move together share the credit. */
const CONTRIBUTION_RIDGE = 0.1;
/** A signal that is trusted less than this is named. */
const NOTED_TRUST = 0.7;

/** Each fit learns from the first `learnt` periods and gives the values from `from` up to `to`. */
function fitSchedule(periods: number, lookAhead: boolean) {
  if (lookAhead) return [{ learnt: periods, from: 0, to: periods }];
  const fits = [];
  for (let learnt = FEWEST_PERIODS; learnt <= periods; learnt = Math.ceil(learnt * REFIT_GROWTH))
    fits.push({ learnt, from: learnt - 1, to: Math.min(periods, Math.ceil(learnt * REFIT_GROWTH) - 1) });
  return fits;
}

const head = (columns: Panel, periods: number) => columns.map((values) => values.subarray(0, periods));

/** The index and its band in one period, from the members' values. */
function record(series: IndexSeries, period: number, members: number[]): void {
  const sorted = new Float64Array(members.filter(Number.isFinite)).sort();
  if (sorted.length === 0) return;
  const index = rounded(mean(sorted));
  series.index[period] = index;
  series.low[period] = Math.min(index, quantileOfSorted(sorted, BAND_TAIL));
  series.high[period] = Math.max(index, quantileOfSorted(sorted, 1 - BAND_TAIL));
}

/** Drops the rounding error of a mean, so that the start is exactly 100. */
const rounded = (value: number) => Math.round(value * 1e9) / 1e9;

/**
 * The Synthetic Index of the whole area and of every place. `progress` hears the share that is done.
 * Several cores can each take a `part` of the places, since no place's values depend on another's.
 */
export function computeIndex(
  dataset: Dataset,
  settings: IndexSettings,
  progress?: (done: number) => void,
  { part, parts: partCount } = { part: 0, parts: 1 },
): IndexResult {
  if (settings.inputs.length === 0) throw new Refusal('The index needs a signal. Choose at least one.');
  const lookAhead = settings.view === 'retrospective';
  const names = [...new Set(settings.inputs.flatMap(({ signal, per }) => (per ? [signal, per] : [signal])))];
  const reports = (lookAhead ? latestReports : firstReports)(viewAsOf(dataset, settings.origin), names);
  const { step, days } = reports;
  if (days.length < FEWEST_PERIODS)
    throw new Refusal(
      `The index needs reports over at least ${counted(FEWEST_PERIODS, step)}, and there are ${days.length}. Import a longer history.`,
    );
  const { whole, areas: allAreas, withoutPopulation, late } = areasOf(reports, dataset.places, lookAhead);
  const edge = (at: number) => Math.round((at * allAreas.length) / partCount);
  const areas = allAreas.slice(edge(part), edge(part + 1));
  const blank = () => days.map((): number | null => null);
  const blankSeries = () => ({ index: blank(), low: blank(), high: blank() });
  const wholeByName = new Map(names.map((name, column) => [name, whole[column]]));
  const result: IndexResult = {
    step,
    days,
    whole: blankSeries(),
    places: areas.map(({ place: { id, name, parentId } }) => ({
      placeId: id,
      name,
      parentId,
      ...blankSeries(),
    })),
    perHead: withoutPopulation.length === 0,
    inputs: settings.inputs.map((input) => ({
      name: inputName(input),
      reported: Array.from(inputValues(input, wholeByName), (value) => (Number.isNaN(value) ? null : value)),
      standardised: days.map(() => 0),
      contribution: days.map(() => 0),
    })),
    families: (Object.keys(FAMILY_TITLES) as Family[]).map((family) => ({
      family,
      members: 0,
      index: blank(),
    })),
    failures: [],
    notes: [],
  };

  let base: number | undefined;
  for (const { learnt, from, to } of fitSchedule(days.length, lookAhead)) {
    const fitted = fitInputs(head(whole, learnt), reports, settings);
    if (!fitted) continue;
    const start = (base ??= from);
    const panel = fitted.panelOf(head(whole, to));
    const training = head(panel, learnt);
    const ensemble = fitEnsemble(training, settings.seed);
    const levels = ensemble.levelsOf(panel);
    // The as-known scale follows the history period by period: one that moved only at a fit would make the index jump.
    const scaleOf = (values: Float64Array) =>
      lookAhead ? new Array(to).fill(momentsOf(values)) : runningMoments(values);
    const scales: ReturnType<typeof runningMoments>[] = levels.map(scaleOf);
    const scores = (members: Float64Array[], period: number, scaledAt: number) =>
      members.map((values, member) => {
        const { centre, spread } = scales[member][scaledAt];
        return (values[period] - centre) / (spread || 1);
      });
    const zeros = days.slice(0, to).map((_, period) => mean(scores(levels, start, period)));
    const points = (members: Float64Array[], period: number) =>
      scores(members, period, period).map((score) => 100 + 100 * (score - zeros[period]));

    const combined = Float64Array.from(training[0], (_, period) => mean(scores(levels, period, learnt - 1)));
    const weights = weightsOf(standardised(combined), training, CONTRIBUTION_RIDGE);
    const totalWeight = sum(weights.map(Math.abs)) || 1;
    const sumScale = scaleOf(weightedSum(panel, weights));
    const inputScales = panel.map(scaleOf);
    for (let period = from; period < to; period++) {
      const members = points(levels, period);
      record(result.whole, period, members);
      for (const family of result.families) {
        const own = members.filter((_, member) => ensemble.families[member] === family.family);
        family.members = own.length;
        if (own.length > 0) family.index[period] = mean(own);
      }
      const parts = panel.map(
        (values, input) =>
          (100 * weights[input] * (values[period] - values[start])) / (sumScale[period].spread || 1),
      );
      const unexplained = (result.whole.index[period] ?? 100) - 100 - sum(parts);
      fitted.inputs.forEach((input, column) => {
        const shown = result.inputs[settings.inputs.indexOf(input)];
        const { centre, spread } = inputScales[column][period];
        shown.standardised[period] = (panel[column][period] - centre) / (spread || 1);
        shown.contribution[period] = parts[column] + (unexplained * Math.abs(weights[column])) / totalWeight;
      });
    }
    areas.forEach((area, row) => {
      const columns = head(area.columns, to);
      const first = fitted.startOf(columns);
      if (first < 0) return;
      const members = ensemble.levelsOf(fitted.panelOf(columns));
      for (let period = Math.max(from, first); period < to; period++)
        record(result.places[row], period, points(members, period));
      progress?.((from + ((to - from) * (row + 1)) / areas.length) / days.length);
    });

    const consensus = consensusOf(training);
    const leftOut = settings.inputs.filter((input) => !fitted.inputs.includes(input));
    const contrary = fitted.inputs.filter((_, column) => correlation(training[column], consensus) < 0);
    const doubted = fitted.inputs.filter(
      (input, column) => ensemble.trust[column] < NOTED_TRUST && !contrary.includes(input),
    );
    result.failures = ensemble.failures;
    result.notes = [
      leftOut.length > 0 && `Left out, with too few reports or no change: ${listed(leftOut.map(inputName))}.`,
      contrary.length > 0 &&
        `Moving against the other signals: ${listed(contrary.map(inputName))}. Check the reports, and whether higher is better.`,
      doubted.length > 0 &&
        `Given less weight, for following the other signals poorly: ${listed(doubted.map(inputName))}.`,
      ensemble.families.length === 0 &&
        (panel.length === 1
          ? 'With one signal, the index is that signal, smoothed and rescaled, and has no band.'
          : 'No member could be fitted, so the index is the mean of the standardised signals, and has no band.'),
    ].filter((note) => note !== false);
  }
  if (base === undefined)
    throw new Refusal(
      `The index needs a signal that has several reports and changes, unlike ${listed(settings.inputs.map(inputName))}. Choose other signals, or import a longer history.`,
    );

  result.families = result.families.filter(({ index }) => index.some((value) => value !== null));
  if (withoutPopulation.length > 0 && allAreas.length > 1)
    result.notes.push(
      `No population is known for ${listed(withoutPopulation)}, so places are compared by their counts, as if all were the same size.`,
    );
  if (late.length > 0)
    result.notes.push(`The latest ${step} is estimated for ${listed(late)}, with no report for it yet.`);
  if (!lookAhead)
    result.notes.push(
      `The first ${counted(base, step)} only set the scale. Each value is measured against the history up to its own ${step}.`,
    );
  return result;
}
