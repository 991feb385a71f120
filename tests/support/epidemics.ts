import { packSignal, type Dataset } from '../../src/domain/dataset.ts';
import type { Place } from '../../src/domain/place.ts';
import { addSteps, type Step } from '../../src/domain/step.ts';
import type { IndexSettings } from '../../src/domain/synthetic-index.ts';
import { computeIndex, defaultInputs } from '../../src/methods/index/index.ts';
import { correlation } from '../../src/methods/index/moments.ts';
import { randomNormal, seededRandom } from '../../src/methods/numerics/random.ts';
import { LATEST } from '../../src/methods/series/as-of.ts';

/** 31 January 2020. */
export const FIRST_DAY = 18292;

/** New counts as [signal][place][period], with NaN for no report. */
export function datasetOf(counts: number[][][], step: Step = 'day', places: Partial<Place>[] = []): Dataset {
  const observations = (values: number[]) => {
    const periods = Int32Array.from(values.keys()).filter((period) => !Number.isNaN(values[period]));
    const lastDay = periods.map((period) => addSteps(FIRST_DAY, step, period));
    return {
      firstDay: periods.map((period) => addSteps(FIRST_DAY, step, period - 1) + 1),
      lastDay,
      knownDay: lastDay,
      value: Float64Array.from(periods, (period) => values[period]),
    };
  };
  return {
    places: Array.from({ length: Math.max(counts[0].length, places.length) }, (_, id) => ({
      id,
      name: `Place ${id}`,
      aliases: [],
      codes: [],
      parentId: null,
      mergedInto: null,
      leftOut: false,
      populations: [],
      neighbours: [],
      ...places[id],
    })),
    signals: counts.map((rows, id) =>
      packSignal(
        { id, name: `signal ${id}`, unit: '', kind: 'new', cadence: step },
        new Map(rows.map((values, place) => [place, observations(values)])),
      ),
    ),
  };
}

export const indexOf = (
  dataset: Dataset,
  settings: Partial<IndexSettings> = {},
  share?: { part: number; parts: number },
) =>
  computeIndex(
    dataset,
    {
      inputs: defaultInputs(dataset.signals.map(({ signal }) => signal)),
      filter: 'moving-average',
      smooth: 7,
      view: 'retrospective',
      origin: LATEST,
      seed: 1,
      ...settings,
    },
    undefined,
    share,
  );

const BREAKS = ['wanders', 'stops', 'spikes'] as const;
export interface Faults {
  weekdays?: boolean;
  backlogs?: boolean;
  gaps?: boolean;
  broken?: (typeof BREAKS)[number];
}

export const SCENARIOS: Record<string, Faults> = {
  noise: {},
  'weekday effects': { weekdays: true },
  backlogs: { backlogs: true },
  '20% gaps': { gaps: true },
  ...Object.fromEntries(BREAKS.map((broken) => [`one signal ${broken}`, { broken }])),
  ...Object.fromEntries(
    BREAKS.map((broken) => [
      `all, and one ${broken}`,
      { weekdays: true, backlogs: true, gaps: true, broken },
    ]),
  ),
};

/** Two simulated waves over 200 days, seen through six noisy signals that lead or lag by up to three days. */
export function simulateEpidemic(faults: Faults, seed: number) {
  const random = seededRandom(seed, 'epidemic');
  const waves = [50, 145].map((day) => [day + 20 * random() - 10, 10 + 10 * random(), 0.4 + random()]);
  const severity = (day: number) =>
    waves.reduce(
      (sum, [peak, width, height]) => sum + height * Math.exp(-(((day - peak) / width) ** 2) / 2),
      0.03,
    );
  const truth = Float64Array.from({ length: 200 }, (_, day) => severity(day));
  const counts = [2000, 60, 400, 150, 9000, 700].map((size, signal) => {
    const lag = Math.round(6 * random() - 3);
    let [backlog, heldUntil, wander] = [0, 0, 0];
    return Array.from(truth, (_, day) => {
      let count = size * severity(day - lag) * Math.exp(0.2 * randomNormal(random));
      if (faults.weekdays) count *= [1.2, 1.2, 1.1, 1.1, 1.2, 0.7, 0.5][day % 7];
      if (signal === 0 && faults.broken) {
        wander = 0.95 * wander + 0.2 * randomNormal(random);
        const wrong = {
          wanders: size * Math.exp(wander),
          stops: day > 90 ? 0 : count,
          spikes: day === 100 ? 100 * size : count,
        };
        count = wrong[faults.broken];
      }
      if (faults.backlogs && random() < 0.03) heldUntil = day + 2 + 4 * random();
      [count, backlog] = day < heldUntil ? [0, backlog + count] : [count + backlog, 0];
      return faults.gaps && random() < 0.2 ? NaN : Math.round(count);
    });
  });
  return { truth, dataset: datasetOf(counts.map((values) => [values])) };
}

/** The correlation with the truth of the index, and of each family that could be fitted. */
export function scoreScenario(faults: Faults, seed: number): Record<string, number> {
  const { truth, dataset } = simulateEpidemic(faults, seed);
  const { days, whole, families } = indexOf(dataset);
  const shown = Float64Array.from(days, (day) => truth[day - FIRST_DAY]);
  return Object.fromEntries(
    [{ family: 'index', index: whole.index }, ...families].map(({ family, index }) => [
      family,
      correlation(Float64Array.from(index, Number), shown),
    ]),
  );
}
