import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { plan } from '../../src/workers/ingest.ts';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
let made = 0;

function planText(lines: string[], choices = {}) {
  const files = [scratch(`${++made}.csv`, lines.join('\n'))];
  return plan({ files, choices: { kind: 'counts', ...choices } }, () => {});
}

/** The first signal's observations, as "place first last value". */
async function observed(lines: string[], choices = {}) {
  const { inspection, changes } = await planText(lines, { counts: 'new', ...choices });
  expect(inspection.questions).toEqual([]);
  return [...changes.signals[0].observations].flatMap(([id, { firstDay, lastDay, value }]) => {
    const { name } = changes.places.find((place) => place.id === id);
    return Array.from(
      value,
      (_, at) => `${name} ${formatDay(firstDay[at])} ${formatDay(lastDay[at])} ${value[at]}`,
    );
  });
}

test.each([
  ['date', ['2021-01-01', '2021-02-01', '2021-04-01'], ['01-01 01-31', '02-01 02-28', '04-01 04-30']],
  ['date', ['2021-03-01', '2021-03-02', '2021-03-04'], ['03-01 03-01', '03-02 03-02', '03-04 03-04']],
  ['date', ['2021-03-14', '2021-03-28', '2021-04-25'], ['03-01 03-14', '03-15 03-28', '04-12 04-25']],
  ['date', ['2021-03-03', '2021-03-06', '2021-03-17'], ['03-01 03-03', '03-04 03-06', '03-07 03-17']],
  ['date', ['2021-03-07', '2021-03-14', '2021-03-29'], ['03-01 03-07', '03-08 03-14', '03-23 03-29']],
  ['week starting', ['2021-03-01', '2021-03-08'], ['03-01 03-07', '03-08 03-14']],
  ['ISO week', ['202101', '202102'], ['01-04 01-10', '01-11 01-17']],
  ['year,month', ['2021,janv.', '2021,février'], ['01-01 01-31', '02-01 02-28']],
  ['year,month,day', ['2021,3,1', '2021,3,2'], ['03-01 03-01', '03-02 03-02']],
  ['from,to', ['2021-03-01,2021-03-03', '2021-03-08,2021-03-14'], ['03-01 03-03', '03-08 03-14']],
])('%s %j covers %j', async (header, dates, periods) => {
  const lines = [`${header},district,cases`, ...dates.map((date) => `${date},Bo,1`)];
  expect(await observed(lines)).toEqual(
    periods.map((period) => `Bo ${period.replace(/\d\d-\d\d/g, '2021-$&')} 1`),
  );
});

test('a panel gives the same observations long, with places in columns and with dates in columns', async () => {
  const places = ['Bo', 'Kono', 'Pujehun'];
  const week = fc.array(fc.nat(50_000), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(
    fc.array(week, { minLength: 2, maxLength: 9 }),
    fc.constantFrom('en', 'fr', 'ar-EG'),
    async (weeks, locale) => {
      const day = (index: number, offset = 0) => formatDay(dayOf(2020, 12, 13) + 7 * index + offset);
      const text = (value: number) => value.toLocaleString(locale);
      const expected = places.flatMap((place, at) =>
        weeks.map((values, index) => `${place} ${day(index, -6)} ${day(index)} ${values[at]}`),
      );
      const shapes = [
        [
          ['date', 'district', 'n'],
          ...weeks
            .flatMap((values, index) => places.map((place, at) => [day(index), place, text(values[at])]))
            .reverse(),
        ],
        [['date', ...places], ...weeks.map((values, index) => [day(index), ...values.map(text)])],
        [
          ['district', ...weeks.map((_, index) => day(index))],
          ...places.map((place, at) => [place, ...weeks.map((values) => text(values[at]))]),
        ],
      ];
      for (const rows of shapes) {
        expect(
          (
            await observed(
              rows.map((row) => row.join('\t')),
              { name: 'cases' },
            )
          ).sort(),
        ).toEqual(expected);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('every row is accounted for', async () => {
  const lines = [
    'date,district,cases',
    '2021-03-07,Bo,1',
    '2021-03-07,bo,1',
    '2021-03-14,Bo,2',
    '2021-03-14,Total,2',
    '2021-03-21,Bo,1,204',
    '2021-03-28,,4',
    'date,district,cases',
    'Source: Ministry, 2021',
  ];
  const { inspection, changes } = await planText(lines, { counts: 'new' });
  expect(inspection.rows).toEqual({ read: 8, used: 2, repeated: 1, leftOut: 3, rejected: 2 });
  expect([inspection.questions[0].option, changes]).toEqual(['--skip-bad-rows', null]);
  expect(await observed(lines, { skipBadRows: true })).toHaveLength(2);
});

test('kinds are worked out only where the numbers leave no doubt', async () => {
  const kindsOf = async (weeks: number, value: (week: number) => number) => {
    const rows = Array.from(
      { length: weeks },
      (_, week) => `${formatDay(18_000 + 7 * week)},Bo,${value(week)},${week >> 4},0.5`,
    );
    const { inspection } = await planText(['Date,District,Cases,Deaths,CFR (%)', ...rows]);
    return inspection.columns.flatMap(({ signal }) => (signal ? `${signal.name} ${signal.kind}` : []));
  };
  expect(await kindsOf(40, (week) => week ** 2)).toEqual(['cases cumulative', 'deaths cumulative']);
  expect(await kindsOf(40, (week) => week % 3)).toEqual(['cases new', 'deaths null']);
  expect(await kindsOf(10, (week) => 2 ** week)).toEqual(['cases null', 'deaths null']);
});

test('a place that is the sum of the others is left out, unless it is asked for', async () => {
  const rows = [1, 2, 3].flatMap((date) =>
    Object.entries({ A: 10, B: 20, C: date, US: 30 + date }).map((pair) => `2021-03-0${date},${pair}`),
  );
  const lines = ['date,state,cases', ...rows];
  expect(await observed(lines)).toHaveLength(9);
  expect(await observed(lines, { aliases: { US: 'US' } })).toHaveLength(12);
});

test('age groups are added up only when that is chosen', async () => {
  const lines = [
    'region,age group,population',
    'North,0-14,400',
    'North,15+,600',
    'South,0-14,10',
    'South,All,30',
  ];
  const { inspection } = await planText(lines, { kind: 'population' });
  const { changes } = await planText(lines, {
    kind: 'population',
    ...inspection.questions[0].answers[0].choices,
  });
  expect(changes.places.map(({ populations }) => populations[0].people)).toEqual([1000, 30]);
});

test('columns that could be places or signals are asked about', async () => {
  const { inspection } = await planText(['date,malaria,measles', '2021-03-07,1,2', '2021-03-14,3,4'], {
    counts: 'new',
  });
  expect(inspection.questions[0].message).toContain('could be places');
});
