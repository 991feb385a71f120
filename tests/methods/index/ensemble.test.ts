import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FILTERS, INDEX_VIEWS } from '../../../src/domain/synthetic-index.ts';
import { withoutBacklogs } from '../../../src/methods/index/backlogs.ts';
import { lowPass } from '../../../src/methods/index/filters.ts';
import { fitGapFiller } from '../../../src/methods/index/gaps.ts';
import { defaultInputs } from '../../../src/methods/index/index.ts';
import { seededRandom } from '../../../src/methods/numerics/random.ts';
import { datasetOf, FIRST_DAY, indexOf, SCENARIOS, scoreScenario } from '../../support/epidemics.ts';

function wave(size, length = 40, seed = 0) {
  const random = seededRandom(seed, size);
  return Array.from(
    { length },
    (_, day) => size * (0.1 + Math.exp(-(((day - 24) / 9) ** 2))) * (1 + 0.05 * random()),
  );
}
const gap = (values, from, to = Infinity) =>
  values.map((value, day) => (day >= from && day < to ? NaN : value));
const distance = (one, other) => Math.max(...one.map((value, at) => Math.abs(value - other[at])));

test.each(['wanders', 'stops', 'spikes'])(
  'follows the truth with every fault and a signal that %s',
  (broken) => {
    expect(scoreScenario(SCENARIOS[`all, and one ${broken}`], 1).index).toBeGreaterThan(0.95);
  },
);

test.each(INDEX_VIEWS)('%s: starts at 100, contributions add up, and places compare per head', (view) => {
  const people = (count) => ({ parentId: 2, populations: [{ day: null, people: count }] });
  const counts = [100, 30, 7].map((size) => [wave(size), wave(size).map((value) => 3 * value)]);
  const { whole, inputs, places, perHead } = indexOf(
    datasetOf(counts, 'day', [people(1e3), people(3e3), {}]),
    { view },
  );
  expect(whole.index.find((value) => value !== null)).toBe(100);
  expect(inputs.reduce((sum, { contribution }) => sum + contribution[24], 100)).toBeCloseTo(whole.index[24]);
  expect(whole.index[24]).toBeGreaterThan(200);
  expect([perHead, places.length]).toEqual([true, 3]);
  for (const place of places) expect(distance(place.index, whole.index)).toBeLessThan(0.01);
});

test('a late place does not look like a fall', () => {
  const counts = [100, 30, 7].map((size) => [wave(size, 25), wave(2 * size, 25)]);
  const late = indexOf(datasetOf(counts.map(([small, large]) => [small, gap(large, 22)])));
  expect(distance(late.whole.index, indexOf(datasetOf(counts)).whole.index)).toBeLessThan(12);
  expect(late.notes.join()).toContain('estimated for Place 1');
});

test('EM fills a late start and an early end from the other signals', () => {
  const full = [100, 30, 7].map((size) => wave(size, 60));
  const columns = [gap(full[0], 0, 20), gap(full[1], 32), full[2]].map((values) => Float64Array.from(values));
  const filled = fitGapFiller(columns, true)(columns);
  expect(distance(filled[0], full[0])).toBeLessThan(12);
  expect(distance(filled[1], full[1])).toBeLessThan(4);
});

test('later reports, revisions and new places never change an as-known value', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.integer({ min: 11, max: 24 }),
      fc.constantFrom(...FILTERS),
      (seed, cut, filter) => {
        const random = seededRandom(seed);
        const holed = (size) => wave(size, 30, seed).map((value) => (random() < 0.15 ? NaN : value));
        const counts = [100, 30, 7].map((size) => [holed(size), holed(2 * size)]);
        const settings = { view: 'as-known', filter };
        const before = indexOf(
          datasetOf(counts.map((rows) => rows.map((row) => row.slice(0, cut)))),
          settings,
        );
        const grown = datasetOf(counts.map((rows) => [...rows, wave(500, 30)]));
        for (const data of grown.signals) {
          // The new place's history arrives late, and so does a revision of the first report.
          const { observations, offsets } = data;
          observations.knownDay.fill(FIRST_DAY + cut, offsets[2], offsets[2] + cut);
          const revision = { knownDay: FIRST_DAY + cut, value: 999 };
          for (const [field, values] of Object.entries(observations))
            observations[field] = values.constructor.from(
              [...values].toSpliced(1, 0, revision[field] ?? values[0]),
            );
          data.offsets = offsets.map((offset) => offset && offset + 1);
        }
        const after = indexOf(grown, settings);
        const past = ({ whole, places }) =>
          [whole, places[0], places[1]].flatMap(({ index, low, high }) =>
            [index, low, high].map((values) => values.slice(0, before.days.length)),
          );
        expect(past(after)).toEqual(past(before));
      },
    ),
    { numRuns: 6, seed: 1 },
  );
}, 30_000);

test.each(['day', 'week', 'month'])(
  'one signal in one place works by the %s, beside a constant one',
  (step) => {
    const result = indexOf(datasetOf([[wave(100)], [Array(40).fill(5)]], step));
    expect([result.step, result.days.length, result.whole.index[0]]).toEqual([step, 40, 100]);
    expect(Math.abs(result.whole.index.indexOf(Math.max(...result.whole.index)) - 24)).toBeLessThan(3);
    expect(result.notes[0]).toContain('signal 1');
  },
);

test('takes ratios, and turns over a signal for which higher is better', () => {
  const tests = wave(900).map((_, day) => 1000 + 50 * day);
  const dataset = datasetOf([[wave(0.3).map((share, day) => share * tests[day])], [tests]]);
  const ratio = { signal: 'signal 0', per: 'signal 1' };
  const worse = indexOf(dataset, { inputs: [ratio] });
  expect(worse.inputs[0].reported[24]).toBeCloseTo(wave(0.3)[24]);
  const better = indexOf(dataset, { inputs: [{ ...ratio, higherIsBetter: true }] });
  expect(better.whole.index[24]).toBeCloseTo(200 - worse.whole.index[24]);
});

test('refuses a short history and constant signals', () => {
  expect(() => indexOf(datasetOf([[wave(100, 5)]]))).toThrow('at least 8 days');
  expect(() => indexOf(datasetOf([[Array(40).fill(5)]]))).toThrow('changes');
});

test('leaves weather and events out by default', () => {
  const dataset = datasetOf(Array(6).fill([[1]]));
  Object.assign(dataset.signals[1].signal, { unit: 'mm' });
  Object.assign(dataset.signals[2].signal, { name: 'rain_total' });
  Object.assign(dataset.signals[4].signal, { name: 'clashes' });
  Object.assign(dataset.signals[5].signal, { name: 'clashes_fatalities' });
  Object.assign(dataset.signals[3].signal, { name: 'conflict events' });
  expect(defaultInputs(dataset.signals.map(({ signal }) => signal))).toEqual([{ signal: 'signal 0' }]);
});

test.each(FILTERS)('the centred %s filter leaves a peak where it is', (filter) => {
  const smooth = lowPass(
    Float64Array.from({ length: 61 }, (_, day) => 30 - Math.abs(day - 30)),
    filter,
    7,
    true,
  );
  expect(smooth.indexOf(Math.max(...smooth))).toBe(30);
});

test('shares a backlog over its days, but believes the zeros of a quiet place', () => {
  const shared = (counts, lookAhead) => [...withoutBacklogs(Float64Array.from(counts), lookAhead)];
  expect(shared([40, 0, 0, 90, 20], true)).toEqual([40, 30, 30, 30, 20]);
  expect(shared([40, 0, 0, 90, 20], false)).toEqual([40, NaN, NaN, 30, 20]);
  expect(shared([40, 0, NaN, 90, 20], true)).toEqual([40, NaN, NaN, NaN, 20]);
  expect(shared([2, 0, 0, 3], true)).toEqual([2, 0, 0, 3]);
});

test('a signal that parts from the others is named, and hardly moves the index', () => {
  const sound = [100, 30, 500, 60].map((size) => [wave(size)]);
  const early = [wave(200).map((count, day) => (day < 21 ? count : 20))];
  const [alone, beside] = [sound, [...sound, early]].map((counts) => indexOf(datasetOf(counts)));
  expect(alone.notes.join()).not.toContain('less weight');
  expect(beside.notes.join()).toMatch(/less weight.*: signal 4\./);
  const gaps = alone.whole.index.map((value, day) => Math.abs(value - beside.whole.index[day]));
  expect(Math.max(...gaps)).toBeLessThan(15);
});

test('parts of the places add up to the same result as all at once', () => {
  const dataset = datasetOf(
    [100, 30].map((size) => [1, 2, 3, 4, 5].map((seed) => wave(size * seed, 40, seed))),
    'day',
  );
  const parts = [0, 1, 2].map((part) => indexOf(dataset, {}, { part, parts: 3 }));
  expect({ ...parts[2], places: parts.flatMap(({ places }) => places) }).toEqual(indexOf(dataset));
});
