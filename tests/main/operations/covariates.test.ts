import { afterAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../../src/domain/day.ts';
import { csvText } from '../../../src/formats/exports/csv.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { weeklySignals } from '../../../src/methods/forecast/derived.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';
import { simulateNews } from '../../../src/methods/simulation/news.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
const call = workspace.call.bind(workspace);
afterAll(() => workspace.dispose());

const places = ['France', 'Spain', 'Italy', 'Kenya'];
const weeksOf = (length: number) => Array.from({ length }, (_, week) => dayOf(2021, 1, 2) + 7 * week);

/** Simulated cases follow the rain of two weeks before, and have nothing to do with the wind. */
function simulateCounts(weeks: number[], seed: number) {
  const random = seededRandom(seed);
  return places.flatMap((place) => {
    const rain = [0, 0, ...weeks].map(() => randomNormal(random));
    return weeks.map((day, week) => {
      const cases = Math.round(200 * Math.exp(0.5 * rain[week] + 0.1 * randomNormal(random)));
      const [wet, windy] = [rain[week + 2], randomNormal(random)].map((score) =>
        Math.round(100 + 20 * score),
      );
      return { day, row: [place, formatDay(day), cases, Math.round(cases / 20), wet, windy] };
    });
  });
}

async function openProject(name: string, counts, news = [], { recorded = true } = {}) {
  await call('project.create', { path: scratch(`${name}.epidesk`) });
  const table = [['country', 'date', 'cases', 'deaths', 'rain', 'wind'], ...counts.map(({ row }) => row)];
  const files = [scratch(`${name}.csv`, csvText(table))];
  await call('import.commit', { files, choices: { kind: 'counts', counts: 'new' } });
  if (news.length === 0) return;
  const lines = news.map(({ text, day, place, measures }) =>
    JSON.stringify({ text, date: formatDay(day), country: place, labels: measures }),
  );
  await call('import.commit', {
    files: [scratch(`${name}.jsonl`, lines.join('\n'))],
    choices: { kind: 'documents', name: 'news' },
  });
  if (!recorded) return;
  const rows = news.flatMap(({ day, place, measures }) =>
    measures.map((label) => [place, formatDay(day), label]),
  );
  await call('import.commit', {
    files: [scratch(`${name}-measures.csv`, csvText([['country', 'date', 'label'], ...rows]))],
    choices: { kind: 'interventions' },
  });
}

test('the comparison finds that a leading covariate helps the default model, and that noise does not', async () => {
  const weeks = weeksOf(90);
  await openProject('rain', simulateCounts(weeks, 1));
  const { runId } = await call('backtest.run', {
    models: ['auto'],
    covariates: ['Wind', 'rain'],
    horizons: 2,
    from: weeks[60],
    to: weeks[86],
    every: 2,
  });
  const [rain, wind] = (await call('backtest.view', { runId })).comparison.covariates;
  expect(rain).toMatchObject({ covariate: 'rain', outcome: 'helped' });
  expect(rain.ratio).toBeLessThan(0.9);
  expect(rain.finding).toMatch(/^Adding rain helped Automatic/);
  expect(wind.outcome).not.toBe('helped');
  await expect(call('forecast.run', { covariates: ['topics'] })).rejects.toThrow(/Topics need news/);
  await expect(call('forecast.run', { covariates: ['snow'] })).rejects.toThrow(/wind, index, topics/);
});

test.each([true, false])(
  'derived covariates ignore everything after the origin (measures recorded: %s)',
  async (recorded) => {
    const weeks = weeksOf(36);
    const origin = weeks[29];
    const [first, second] = [1, 2].map((seed) => ({
      counts: simulateCounts(weeks, seed),
      news: [...simulateNews({ documents: 250, places, weeks, seed })],
    }));
    const spliced = (part: 'counts' | 'news') => [
      ...first[part].filter(({ day }) => day <= origin),
      ...second[part].filter(({ day }) => day > origin),
    ];
    const forecastWith = async (covariates?: string[]) => {
      const { runId } = await call('forecast.run', { model: 'momentum', origin, horizons: 1, covariates });
      return [...(await call('forecast.view', { runId })).forecast.quantiles];
    };
    const derived = ['index', 'topics', 'interventions'];
    await openProject(`original-${recorded}`, first.counts, first.news, { recorded });
    const original = await forecastWith(derived);
    const plain = await forecastWith();
    expect(await forecastWith([])).toEqual(plain);
    for (const name of derived) expect(await forecastWith([name])).not.toEqual(plain);

    await openProject(`changed-${recorded}`, spliced('counts'), spliced('news'), { recorded });
    expect(await forecastWith(derived)).toEqual(original);
    // A backtest works them out up to its last origin, and its first must not notice.
    const period = { from: origin, to: weeks[33], every: 4 };
    const { runId } = await call('backtest.run', {
      ...period,
      models: ['momentum'],
      horizons: 1,
      covariates: derived,
    });
    const { forecasts } = await call('backtest.trace', { runId, model: 'momentum', placeId: 1 });
    expect([...forecasts[0].quantiles]).toEqual(original.slice(0, 23));
    const { covariates } = (await call('backtest.view', { runId })).comparison;
    expect(covariates.map(({ covariate }) => covariate)).toEqual(derived);
  },
);

test('a place takes its own news, else its province’s or its country’s, else that of the whole area', () => {
  const all = [
    { name: 'Yemen' },
    { name: 'Kenya' },
    { name: 'Aden', codes: ['YE24'] },
    { name: 'Kisumu', parentId: 2 },
    { name: 'Elsewhere' },
  ].map((place, at) => ({
    id: at + 1,
    codes: [],
    parentId: null,
    mergedInto: null,
    leftOut: false,
    ...place,
  }));
  const readings = [
    { placeId: 1, week: 6, weight: 1, values: [0.5] },
    { placeId: 2, week: 6, weight: 3, values: [1] },
  ];
  const [{ observations }] = weeklySignals({ names: ['share'], readings }, all, 6);
  expect([...observations.value]).toEqual([0.5, 1, 0.5, 1, 0.875]);
  expect([...observations.knownDay]).toEqual([6, 6, 6, 6, 6]);
});
