import { packSignal, type Dataset } from '../../../src/domain/dataset.ts';
import { dayOf } from '../../../src/domain/day.ts';
import type { ForecastSettings } from '../../../src/domain/forecast.ts';
import type { Cadence, SignalKind } from '../../../src/domain/signal.ts';
import { addSteps, type Step } from '../../../src/domain/step.ts';
import { computeForecasts } from '../../../src/methods/forecast/stages.ts';

export const START = dayOf(2020, 5, 31);
export const WEEKLY: ForecastSettings = { signal: 'cases', step: 'week', horizons: 4, seed: 1 };

export interface Report {
  firstDay: number;
  lastDay: number;
  knownDay: number;
  value: number;
}

/** One report a period, the first ending on START. NaN is a period with no report. */
export function reportsOf(values: number[], step: Step = 'week'): Report[] {
  return values
    .map((value, index) => {
      const lastDay = addSteps(START, step, index);
      return { firstDay: addSteps(START, step, index - 1) + 1, lastDay, knownDay: lastDay, value };
    })
    .filter(({ value }) => !Number.isNaN(value));
}

export function datasetOf(
  reports: Report[][],
  { kind = 'new' as SignalKind, cadence = 'week' as Cadence, idOf = (index: number) => index + 1 } = {},
): Dataset {
  const places = reports.map((_, index) => ({
    id: idOf(index),
    name: `Place ${index}`,
    aliases: [],
    codes: [],
    parentId: null,
    mergedInto: null,
    leftOut: false,
    neighbours: [],
    populations: index % 2 ? [] : [{ day: null, people: 50_000 * (index + 1) }],
  }));
  const observations = reports.map((own, index) => {
    const ordered = own.toSorted(
      (one, other) => one.lastDay - other.lastDay || one.knownDay - other.knownDay,
    );
    const days = (field: keyof Report) => Int32Array.from(ordered, (report) => report[field]);
    const value = Float64Array.from(ordered, (report) => report.value);
    const packed = {
      firstDay: days('firstDay'),
      lastDay: days('lastDay'),
      knownDay: days('knownDay'),
      value,
    };
    return [idOf(index), packed] as const;
  });
  return {
    places,
    signals: [packSignal({ id: 1, name: 'cases', unit: '', kind, cadence }, new Map(observations))],
  };
}

export const weekly = (...places: number[][]) => datasetOf(places.map((values) => reportsOf(values)));
export const week = (index: number) => START + 7 * index;
export const series = (length: number, valueAt: (index: number) => number) =>
  Array.from({ length }, (_, index) => valueAt(index));

export function forecastOf(
  dataset: Dataset,
  model: string,
  origin: number,
  settings: Partial<ForecastSettings> = {},
) {
  return computeForecasts(dataset, { ...WEEKLY, ...settings }, [{ model, origin }])[0];
}
