import { isMeasurement, type Signal } from '../../domain/signal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import type { IndexInput, IndexSettings } from '../../domain/synthetic-index.ts';
import { lowPass } from './filters.ts';
import { fitGapFiller } from './gaps.ts';
import { momentsOf, standardised } from './moments.ts';
import type { Reports } from './reports.ts';

const FEWEST_REPORTS = 4;
/** Words for what surrounds an outbreak and does not measure it. */
const CONTEXT =
  /(?<!\p{L})(rain(fall)?|precip\p{L}*|pluies?|lluvias?|temperature|humidity|conflicts?|events?|fatalities|population)(?!\p{L})/iu;

/** Every count, but not weather or events. */
export function defaultInputs(signals: readonly Signal[]): IndexInput[] {
  // Events imported under a name of the user's own are told by the fatalities beside them.
  const names = new Set(signals.map(({ name }) => name));
  return signals
    .filter((signal) => !isMeasurement(signal) && !CONTEXT.test(signal.name))
    .filter(({ name }) => !names.has(`${name}_fatalities`))
    .map(({ name }) => ({ signal: name }));
}

export const inputName = ({ signal, per }: IndexInput) => (per ? `${signal} per ${per}` : signal);

/** An input's values from the signals' columns. A ratio is unknown where its denominator is not above zero. */
export function inputValues({ signal, per }: IndexInput, columns: Map<string, Float64Array>): Float64Array {
  const values = columns.get(signal)!;
  if (!per) return values;
  return columns.get(per)!.map((base, period) => (base > 0 ? values[period] / base : NaN));
}

/** Learns from the whole area how to fill, smooth and standardise any area's signals, so that higher is worse. */
export function fitInputs(whole: Float64Array[], { signals, step }: Reports, settings: IndexSettings) {
  const lookAhead = settings.view === 'retrospective';
  const span = Math.round(settings.smooth / STEP_DAYS[step]);
  const known = whole.map((values) => values.filter((value) => !Number.isNaN(value)));
  const usable = [...whole.keys()].filter((column) => known[column].length >= FEWEST_REPORTS);
  if (usable.length === 0) return undefined;
  const names = usable.map((column) => signals[column].signal.name);
  const floors = usable.map((column) => (known[column].some((value) => value < 0) ? -Infinity : 0));
  const chosen = (columns: Float64Array[]) => usable.map((column) => columns[column]);
  const fill = fitGapFiller(chosen(whole), lookAhead);
  const smoothed = (columns: Float64Array[]) =>
    new Map(
      fill(chosen(columns)).map((values, column) => {
        const floored = (series: Float64Array) => series.map((value) => Math.max(floors[column], value));
        return [names[column], floored(lowPass(floored(values), settings.filter, span, lookAhead))];
      }),
    );

  const reported = new Map(names.map((name, column) => [name, known[usable[column]]]));
  const training = smoothed(whole);
  const kept = settings.inputs.flatMap((input) => {
    const parts = input.per ? [input.signal, input.per] : [input.signal];
    if (!parts.every((name) => reported.has(name))) return [];
    if (!parts.some((name) => momentsOf(reported.get(name)!).spread > 0)) return [];
    const values = inputValues(input, training).filter((value) => !Number.isNaN(value));
    const moments = momentsOf(values);
    return moments.spread > 0 ? [{ input, moments, first: values[0] }] : [];
  });
  if (kept.length === 0) return undefined;
  return {
    inputs: kept.map(({ input }) => input),
    /** An area's first period with a report that is used, or -1. */
    startOf: (columns: Float64Array[]) =>
      columns[0].findIndex((_, period) => usable.some((column) => !Number.isNaN(columns[column][period]))),
    panelOf(columns: Float64Array[]): Float64Array[] {
      const byName = smoothed(columns);
      return kept.map(({ input, moments, first }) => {
        let held = first;
        const values = inputValues(input, byName).map((value) => (held = Number.isNaN(value) ? held : value));
        return standardised(values, moments).map((score) => (input.higherIsBetter ? -score : score));
      });
    },
  };
}
