import { utils, write } from '@e965/xlsx';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { plan } from '../../src/workers/ingest.ts';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
let made = 0;

async function read(content, choices = {}, extension = 'csv') {
  const files = [scratch(`${++made}.${extension}`, content)];
  const { inspection, changes } = await plan(
    { files, choices: { kind: 'counts', counts: 'new', ...choices } },
    () => {},
  );
  expect(inspection.questions).toEqual([]);
  const values = [...changes.signals[0].observations].flatMap(([id, { firstDay, lastDay, value }]) => {
    const { name } = changes.places.find((place) => place.id === id);
    return Array.from(
      value,
      (count, at) => `${name} ${formatDay(firstDay[at])} ${formatDay(lastDay[at])} ${count}`,
    );
  });
  return {
    values: values.filter((line) => !line.endsWith('NaN')).sort(),
    places: changes.places,
    inspection,
  };
}

const inLocale = (locale, options) => {
  const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
  return (day) => format.format(day * 864e5);
};

/** A week belongs to the year of its fourth day, in both systems. */
function weekOf(lastDay) {
  const year = Number(formatDay(lastDay - 3).slice(0, 4));
  return { year, week: Math.floor((lastDay - 3 - dayOf(year, 1, 1)) / 7) + 1 };
}
const weekly = (text) => (day) => text(weekOf(day));

/** Each writes the week that ends on a day. `choices` answers only what such a file cannot settle. */
const DATES = [
  { write: formatDay },
  { write: (day) => `${formatDay(day)}T23:30:00-08:00` },
  { write: (day) => formatDay(day).replaceAll('-', '/') },
  { write: (day) => `${formatDay(day - 6)}/${formatDay(day)}` },
  { write: inLocale('en-GB'), choices: { dates: 'dmy' } },
  { write: inLocale('de'), choices: { dates: 'dmy' } },
  { write: inLocale('en-US', { dateStyle: 'short' }), choices: { dates: 'mdy' } },
  ...['en-US', 'fr', 'es', 'pt'].flatMap((locale) =>
    ['medium', 'full'].map((dateStyle) => ({ write: inLocale(locale, { dateStyle }) })),
  ),
  { write: (day) => day - dayOf(1899, 12, 30) },
  { write: weekly(({ year, week }) => `${year}-W${String(week).padStart(2, '0')}`) },
  { write: weekly(({ year, week }) => `${year}W${week}`) },
  { write: weekly(({ year, week }) => `${year}SunW${week}`), endsOnSaturday: true },
  { write: weekly(({ year, week }) => `Semaine ${week} ${year}`), choices: { weeks: 'iso' } },
  {
    write: weekly(({ year, week }) => `EW ${week}/${year}`),
    choices: { weeks: 'mmwr' },
    endsOnSaturday: true,
  },
  { write: weekly(({ year, week }) => [year, week]), choices: { weeks: 'iso' }, inTwoColumns: true },
  {
    write: weekly(({ year, week }) => [year, week]),
    choices: { weeks: 'mmwr' },
    inTwoColumns: true,
    endsOnSaturday: true,
  },
];

const SHAPES = {
  long: (time, dates, places, cell) => [
    [...time, 'District', 'Cases'],
    ...dates
      .flatMap((date, week) => places.map((place, at) => [date, place, cell(week, at)].flat()))
      .reverse(),
  ],
  placesAcross: (time, dates, places, cell) => [
    [...time, ...places],
    ...dates.map((date, week) => [date, ...places.map((_, at) => cell(week, at))].flat()),
  ],
  datesAcross: (_, dates, places, cell) => [
    ['District', ...dates],
    ...places.map((place, at) => [place, ...dates.map((_, week) => cell(week, at))]),
  ],
};

const ENCODINGS = {
  utf8: (text) => Buffer.from(text),
  marked: (text) => Buffer.from(`\ufeff${text}`),
  utf16: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  western: (text) => Buffer.from(text.replaceAll('\u202f', '\u00a0').replaceAll('’', "'"), 'latin1'),
};

function save(rows, { container, separator, encoding, lineEnd }) {
  if (container !== 'csv') {
    const workbook = utils.book_new(utils.aoa_to_sheet(rows), 'Cases');
    return write(workbook, { type: 'buffer', bookType: container });
  }
  const quoted = (cell) => (String(cell).includes(separator) ? `"${cell}"` : cell);
  return ENCODINGS[encoding](rows.map((row) => row.map(quoted).join(separator) + lineEnd).join(''));
}

const count = fc.oneof(fc.nat(30), fc.nat(2_000_000));
const panels = fc.record({
  places: fc.shuffledSubarray(['Bo', 'Ségou', "N'Zérékoré", 'Port Loko', 'São Tomé', 'Nord-Kivu'], {
    minLength: 3,
  }),
  firstSunday: fc.nat(520).map((week) => dayOf(2014, 11, 30) + 7 * week),
  weeks: fc.array(fc.array(fc.option(count, { freq: 12 }), { minLength: 6, maxLength: 6 }), {
    minLength: 4,
    maxLength: 9,
  }),
});
const styles = fc.record({
  shape: fc.constantFrom(...Object.keys(SHAPES)),
  date: fc.constantFrom(...DATES),
  digits: fc.constantFrom(null, 'en', 'en-IN', 'fr', 'de', 'de-CH', 'ar-EG', 'fa'),
  missing: fc.constantFrom('', 'NA', 'n/a', '-', 'ND', 'sin datos', '#N/A'),
  titles: fc.constantFrom(
    [],
    [['Weekly cholera report']],
    [['Ministère de la Santé'], ['Choléra, 2021'], []],
  ),
  footnotes: fc.constantFrom([], [[], ['Source: district offices']]),
  container: fc.constantFrom('csv', 'csv', 'csv', 'csv', 'xlsx', 'xls', 'ods'),
  separator: fc.constantFrom(',', ';', '\t', '|'),
  encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
  lineEnd: fc.constantFrom('\n', '\r\n'),
});

test('a random panel reads back from a random style', { timeout: 60_000 }, async () => {
  const property = fc.asyncProperty(panels, styles, async ({ places, firstSunday, weeks }, style) => {
    const { date, digits } = style;
    fc.pre(!(date.inTwoColumns && style.shape === 'datesAcross'));
    fc.pre(!(style.encoding === 'western' && ['ar-EG', 'fa'].includes(digits)));
    // The first two weeks are complete, so that every place and the cadence are there to be found.
    const values = weeks.map((counts, week) => counts.map((value, at) => value ?? (week < 2 ? at : null)));
    const days = weeks.map((_, week) => firstSunday + 7 * week - (date.endsOnSaturday ? 1 : 0));
    const cell = (week, at) => {
      const value = values[week][at];
      return value === null ? style.missing : digits ? value.toLocaleString(digits) : value;
    };
    const time = date.inTwoColumns ? ['Year', 'Week'] : ['Date'];
    const rows = SHAPES[style.shape](
      time,
      days.map((day) => date.write(day)),
      places,
      cell,
    );
    const choices = {
      ...date.choices,
      ...(style.shape === 'placesAcross' && { name: 'cases' }),
      ...(digits === 'de' && { decimal: 'comma' }),
    };
    const content = save([...style.titles, ...rows, ...style.footnotes], style);
    const expected = days.flatMap((day, week) =>
      places.flatMap((place, at) =>
        values[week][at] === null
          ? []
          : `${place} ${formatDay(day - 6)} ${formatDay(day)} ${values[week][at]}`,
      ),
    );
    expect((await read(content, choices, style.container)).values).toEqual(expected.sort());
  });
  await fc.assert(property, { seed: 7, numRuns: 300, endOnFailure: true });
});

test.each([
  'Port\nLoko',
  'Port\r\nLoko',
  'Port\tLoko',
  'Port\u00a0Loko',
  'Port_x000D_\nLoko',
  '\u202bPort Loko\u202c',
  'Port Lo\u2060ko',
  'Port Lo\u200dko',
  'Port Loko\ufe0f',
  'Port Loko\u3164',
  'Port Loko\u007f',
])('%j is Port Loko', async (name) => {
  const { values } = await read(`date,district,cases\n2021-03-01,"${name}",1\n2021-03-02,Port Loko,2\n`);
  expect(values).toEqual(['Port Loko 2021-03-01 2021-03-01 1', 'Port Loko 2021-03-02 2021-03-02 2']);
});

test.each([
  ['no parent', ['', '']],
  ['the country as parent', ['Sierra Leone', 'Sierra Leone']],
])('provinces listed among their districts with %s are not counted twice', async (_, [north, south]) => {
  const rows = [
    `North,${north},3`,
    'Bombali,North,1',
    'Kambia,North,2',
    `South,${south},9`,
    'Bo,South,4',
    'Bonthe,South,5',
  ];
  const lines = ['2021-03-01', '2021-03-02'].flatMap((date) => rows.map((row) => `${date},${row}`));
  const { values, places } = await read(['date,district,province,cases', ...lines].join('\n'));
  expect(new Set(values.map((line) => line.split(' ')[0]))).toEqual(
    new Set(['Bo', 'Bombali', 'Bonthe', 'Kambia']),
  );
  expect(places.filter(({ parentId }) => parentId === null).map(({ name }) => name)).toEqual([
    'North',
    'South',
  ]);
});

test('a row under its own province is left out only if it adds up the other districts', async () => {
  const lines = [1, 2, 3].flatMap((day) =>
    [
      `North,North,${30 + day}`,
      `Bombali,North,${day}`,
      'Kambia,North,30',
      'Bo,Bo,50',
      'Tikonko,Bo,4',
      'Baoma,Bo,5',
    ].map((row) => `2021-03-0${day},${row}`),
  );
  const { inspection } = await read(['date,district,province,cases', ...lines].join('\n'));
  expect(inspection.places.filter(({ outcome }) => outcome === 'left-out').map(({ name }) => name)).toEqual([
    'North',
  ]);
});

test('a name with a note on its second line is proposed, and not merged', async () => {
  const { inspection } = await read(
    'date,district,cases\n2021-03-01,Bo,1\n2021-03-02,"Bo\n(late report)",2\n2021-03-03,Bo North,3\n2021-03-04,<b>Bo</b>&nbsp;,4',
  );
  expect(inspection.places.map(({ place, suggestion }) => [place, suggestion])).toEqual([
    ['Bo', null],
    ['Bo (late report)', 'Bo'],
    ['Bo North', null],
    ['Bo', null],
  ]);
});

test('a district that is named like a province is kept', async () => {
  const rows = [
    'Washington,Oregon,1',
    'Lane,Oregon,2',
    'King,Washington,4',
    'Oregon,Missouri,8',
    'Missouri,Missouri,16',
  ];
  const lines = ['2021-03-01', '2021-03-02'].flatMap((date) => rows.map((row) => `${date},${row}`));
  expect((await read(['date,county,state,cases', ...lines].join('\n'))).values).toHaveLength(10);
});
