import type { Day } from '../../domain/day.ts';
import type { SpreadSeries } from '../../domain/index-view.ts';
import { countedOnce } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import { isMeasurement, storedStep } from '../../domain/signal.ts';
import { addSteps, STEP_DAYS, type Step } from '../../domain/step.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { clamp, mean, sum } from '../numerics/summaries.ts';
import { viewAsOf } from '../series/as-of.ts';
import { observedValues } from '../series/resample.ts';
import { tableEdges } from '../series/table.ts';

/** Shannon entropy of the places' shares of new cases: 0 when one place has them all, 100 when shares are equal (Zenti 2020). */
export function spreadIndex(newCases: readonly number[]): number | undefined {
  const positive = newCases.filter((count) => count > 0);
  if (newCases.length < 2 || positive.length === 0) return undefined;
  const total = sum(positive);
  const bits = sum(positive.map((count) => (count / total) * Math.log2(total / count)));
  return clamp((100 * bits) / Math.log2(newCases.length), 0, 100);
}

/** The Spread Index of cases shared equally by half of the places. With under four places that would be too lenient. */
export function widespreadFrom(places: number): number {
  return Math.max(50, 100 * (1 - 1 / Math.log2(places)));
}

interface SpreadSettings {
  signal: string;
  origin: Day;
  /** Each place's counts are averaged over this many days, up to and with the period. */
  smooth: number;
  /** The signal's own, unless given. */
  periods?: { step: Step; days: Day[] };
}

const isKnown = (value: number) => !Number.isNaN(value);

/** From counts as reported. A place with no report is unknown, not zero, and is not among that period's places. */
export function spreadSeries(dataset: Dataset, settings: SpreadSettings): SpreadSeries {
  const { signal, origin, smooth, periods } = settings;
  const view = viewAsOf(dataset, origin, { repairs: false }).signal(signal);
  if (isMeasurement(view.signal)) {
    throw new Refusal(
      `${signal} is measured in ${view.signal.unit}, so places have no shares of it. Choose a signal of counts, such as cases.`,
    );
  }
  const step = periods?.step ?? storedStep(view.signal);
  const edges = periods ? [addSteps(periods.days[0], step, -1), ...periods.days] : tableEdges(view, step);
  const counts = countedOnce(view.places).map((place) => {
    const value = place.value.map((count) => Math.max(0, count));
    return observedValues({ ...place, value }, view.signal.kind, edges);
  });
  const span = Math.max(1, Math.round(smooth / STEP_DAYS[step]));
  const days = Array.from(edges).slice(1);
  const values = days.map((_, period) => {
    const start = Math.max(0, period + 1 - span);
    const recent = counts.map((own) => mean(own.subarray(start, period + 1).filter(isKnown)));
    return spreadIndex(recent.filter(isKnown)) ?? null;
  });
  return { signal, days, values, places: counts.length };
}
