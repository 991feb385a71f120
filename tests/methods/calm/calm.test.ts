import { expect, test } from 'vitest';
import { MEDIAN_INDEX, quantilesAt } from '../../../src/domain/forecast.ts';
import { planForecasts, runStage } from '../../../src/methods/forecast/stages.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';
import { mean, sum } from '../../../src/methods/numerics/summaries.ts';
import { datasetOf, forecastOf, reportsOf, series, week, WEEKLY } from '../forecast/datasets.ts';

const PLACES = 6;
const NOW = 45;
const ONE_STEP = { horizons: 1 };

/** Simulated places in a row, whose cases follow the rain of the week before. */
function simulate(rainOf = (own: number[][]) => own, weeks = 50) {
  const random = seededRandom(3);
  const rain = series(PLACES, () => series(50, () => 10 * random()));
  const cases = rain.map((own) =>
    own.map((_, time) =>
      Math.round(200 * Math.exp(0.15 * (own[time - 1] ?? 5) + 0.05 * randomNormal(random))),
    ),
  );
  const of = (values: number[][]) => datasetOf(values.map((own) => reportsOf(own.slice(0, weeks))));
  const dataset = of(cases);
  for (const place of dataset.places)
    place.neighbours = [place.id - 1, place.id + 1].filter((id) => id >= 1 && id <= PLACES);
  const [weather] = of(rainOf(rain)).signals;
  dataset.signals.push({ ...weather, signal: { ...weather.signal, id: 2, name: 'rain' } });
  return { dataset, cases };
}

const { dataset, cases } = simulate();
const forecast = forecastOf(dataset, 'calm', week(NOW), ONE_STEP);
const featuresOf = ({ explanation }) => explanation.horizons[0].features;
const errorOf = (made) =>
  mean(cases.map((own, place) => Math.abs(quantilesAt(made, place, 1)[MEDIAN_INDEX] - own[NOW + 1])));

test('finds the signal that drives the cases, unless it is told not to use it', () => {
  const blind = forecastOf(dataset, 'calm', week(NOW), { ...ONE_STEP, covariates: [], neighbours: false });
  expect(featuresOf(forecast)).toContainEqual(expect.objectContaining({ signal: 'rain', area: 'own' }));
  expect(featuresOf(blind).filter(({ signal, area }) => signal !== 'cases' || area !== 'own')).toEqual([]);
  expect(errorOf(forecast)).toBeLessThan(0.8 * errorOf(blind));
});

test('the explanation adds up to the median, and the funnel narrows', () => {
  const [{ places, funnel, features, trials }] = forecast.explanation.horizons;
  places.forEach(({ recentLevel, usualChange, effects }, place) => {
    const median = quantilesAt(forecast, place, 1)[MEDIAN_INDEX];
    expect(recentLevel + usualChange + sum(effects)).toBeCloseTo(median, 6);
    expect(Math.abs(usualChange)).toBeLessThan(0.15 * recentLevel);
  });
  const counts = funnel.map((step) => step.features);
  expect(counts[0]).toBe(2 * 2 * 5 * 783 + 10);
  expect(counts).toEqual(counts.toSorted((one, other) => other - one));
  expect(sum(features.map(({ importance }) => importance))).toBeCloseTo(1, 9);
  expect(trials).toHaveLength(12);
});

test('a selection kept as JSON, from data that end at the origin, gives the same forecast', () => {
  const settings = { ...WEEKLY, ...ONE_STEP };
  const known = simulate(undefined, NOW + 1).dataset;
  const results = new Map();
  const { stages, outputs } = planForecasts(known, settings, [{ model: 'calm', origin: week(NOW) }]);
  for (const stage of stages) {
    const inputs = stage.needs.map((key) => results.get(key));
    const result = runStage(known, settings, stage, inputs);
    results.set(stage.key, stage.kept ? JSON.parse(JSON.stringify(result)) : result);
  }
  expect(results.get(outputs[0])).toEqual(forecast);
});

test('a signal that has ended is not used', () => {
  const ended = simulate((rain) => rain.map((own) => own.slice(0, 33))).dataset;
  const made = forecastOf(ended, 'calm', week(NOW), { ...ONE_STEP, neighbours: false });
  expect(featuresOf(made).map(({ signal }) => signal)).not.toContain('rain');
});

test('a signal known only for the whole area serves every place', () => {
  const whole = simulate((rain) => [...rain.map(() => []), rain[0]]).dataset;
  whole.places.push({ ...whole.places[0], id: PLACES + 1, name: 'Country', neighbours: [] });
  const made = forecastOf(whole, 'calm', week(NOW), { ...ONE_STEP, neighbours: false });
  expect(made.explanation.horizons[0].funnel[0].features).toBe(2 * 5 * 783 + 8);
});

test.each([
  ['day', 70, 9],
  ['month', 40, 2],
] as const)('follows steady growth in reports by the %s', (step, length, horizons) => {
  const truth = (place: number, time: number) => 500 * (place + 1) * 1.03 ** time;
  const reports = series(3, (place) =>
    reportsOf(
      series(length, (time) => Math.round(truth(place, time))),
      step,
    ),
  );
  const made = forecastOf(datasetOf(reports, { cadence: step }), 'calm', reports[0].at(-1).lastDay, {
    step,
    horizons,
  });
  const ratio = quantilesAt(made, 0, horizons)[MEDIAN_INDEX] / truth(0, length - 1 + horizons);
  expect(Math.abs(ratio - 1)).toBeLessThan(0.1);
  expect(made.explanation.horizons).toHaveLength(horizons);
});

test('forecasts from exactly as much history as it asks for', () => {
  expect(forecastOf(dataset, 'calm', week(10)).notes).toEqual([
    expect.stringContaining('needs 12 weeks of reports to forecast 4 weeks ahead, and has 11'),
  ]);
  expect(forecastOf(dataset, 'calm', week(11)).placeIds).toHaveLength(PLACES);
});
