import { expect, test } from 'vitest';
import { formatDay } from '../../src/domain/day.ts';
import { plan } from '../../src/workers/ingest.ts';
import { headersDigest } from '../../src/workers/ingest/remembered.ts';
import { read as readScheme } from '../../src/workers/scheme.ts';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
let made = 0;

/** Rows are parted by a bar. Gives the values and the last date by "signal place". */
async function read(rows: string, choices = {}) {
  const files = [scratch(`${++made}.csv`, rows.replaceAll('|', '\n'))];
  const { inspection, changes } = await plan(
    { files, choices: { kind: 'counts', counts: 'new', weeks: 'iso', ...choices } },
    () => {},
  );
  const series = (changes?.signals ?? []).flatMap(({ signal, observations }) =>
    [...observations].map(([id, own]) => ({
      key: `${signal.name} ${changes.places.find((place) => place.id === id).name}`,
      ...own,
    })),
  );
  return {
    ...inspection,
    places: changes?.places,
    question: inspection.questions[0],
    values: Object.fromEntries(series.map(({ key, value }) => [key, [...value]])),
    last: series[0] && formatDay(series[0].lastDay.at(-1)),
  };
}

const CASES = { 'cases Bo': [5, 7], 'cases Kono': [1, 2] };

test.each([
  [
    'weeks across, beside a year',
    'Année,District,S1,S2,Total au 17/01/2021|2021,Bo,5,7,12|2021,Kono,1,2,3',
    '2021-01-17',
  ],
  ['weeks in words across', 'Year,District,Week 1,Week 2|2021,Bo,5,7|2021,Kono,1,2', '2021-01-17'],
  ['week numbers across', 'Year,District,52,53|2020,Bo,5,7|2020,Kono,1,2', '2021-01-03'],
  [
    'months across, beside a year',
    'Ano,Município,Jan,Fev,Total|2021,Bo,5,7,12|2021,Kono,1,2,3',
    '2021-02-28',
  ],
  ['a provisional week', 'District,2021-W01,2021-W02*|Bo,5,7|Kono,1,2', '2021-01-17'],
  [
    'a date once for each group',
    'Date,District,Cases|2021-03-07,Bo,5|,Kono,1|2021-03-14,Bo,7|,Kono,2',
    '2021-03-14',
  ],
  [
    'a place once for each group, with its total',
    'District,Date,Cases|Bo,2021-03-07,5|,2021-03-14,7|Bo Total,,12|Kono,2021-03-07,1|,2021-03-14,2|Kono Total,,3',
    '2021-03-14',
  ],
  [
    'a year and weeks written once',
    'District,Year,Week,Cases|Bo,2021,1,5|Kono,,,1|Bo,,2,7|Kono,,,2',
    '2021-01-17',
  ],
  ['a total before the place', 'N°,District,2021-W01,2021-W02|1,Bo,5,7|2,Kono,1,2|TOTAL,,6,9', '2021-01-17'],
  [
    'totals in French and Arabic',
    'District,2021-W01,2021-W02|Bo,5,7|Kono,1,2|S/Total,6,9|إجمالي المحافظات,6,9',
    '2021-01-17',
  ],
  ['a starred place', 'District,2021-W01,2021-W02|Bo,5,7|Kono,1,|*Kono,,2|* provisional,,', '2021-01-17'],
  ['exponents', 'District,2021-W01,2021-W02|Bo,5.000E+00,7.000E+00|Kono,1,2', '2021-01-17'],
  [
    'a day of submission beside the week',
    'Year,Week,District,Cases,Date submitted|2021,1,Bo,5,2021-01-12|2021,2,Bo,7,2021-01-27|2021,1,Kono,1,2021-01-11|2021,2,Kono,2,2021-01-19',
    '2021-01-17',
  ],
  [
    'the months of the Levant',
    'السنة,الشهر,المحافظة,الحالات|2020,كانون الأول,Bo,5|2021,كانون الثاني,Bo,7|2020,كانون الأول,Kono,1|2021,كانون الثاني,Kono,2',
    '2021-01-31',
  ],
])('%s', async (_, rows, last) => {
  expect(await read(rows)).toMatchObject({ question: undefined, last });
  expect((await read(rows)).values).toEqual(CASES);
});

test.each([
  'Año epidemiológico,Semana epidemiológica,Cantón,Casos',
  'Ano de notificação,Semana de notificação,Município,Casos prováveis',
  'ANNEE,NUMSEM,ZS,Cas',
  'العام,رقم الأسبوع,المحافظة,الإصابات',
])('week 53 under %s', async (headers) => {
  const { values, last } = await read(`${headers}|2020,52,Bo,5|2020,53,Bo,6|2021,1,Bo,7`);
  expect([values, last]).toEqual([{ 'cases Bo': [5, 6, 7] }, '2021-01-10']);
});

test('numbers past 12 after a year are weeks, and a week 53 that does not exist is explained', async () => {
  expect((await read('period,district,cases|202112,Bo,1|202113,Bo,2|202114,Bo,3')).last).toBe('2021-04-11');
  const { question } = await read('year,week,district,cases|2014,52,Bo,1|2014,53,Bo,2');
  expect(question.message).toMatch(/row 3.*ISO or MMWR/);
});

test.each([
  'District,2021-W01,,2021-W02,|,Cas,Décès,Cas,Décès|Bo,5,0,7,1',
  'District,Cases 2021-03-07,Deaths 2021-03-07,Cases 2021-03-14,Deaths 2021-03-14|Bo,5,0,7,1',
  'District,Cases 7 March 2021,Deaths 7 March 2021,Cases 14 March 2021,Deaths 14 March 2021|Bo,5,0,7,1',
  'Année,District,Semaine 1,,Semaine 2,|,,Cas,Décès,Cas,Décès|2021,Bo,5,0,7,1',
  'dataname,organisationunitname,2021W1,2021W2|Cholera cases,Bo,5,7|Cholera deaths,Bo,0,1',
])('dates across, with several signals: %s', async (rows) => {
  expect((await read(rows)).values).toEqual({ 'cases Bo': [5, 7], 'deaths Bo': [0, 1] });
});

test("a variable's accents and final stop make no second signal", async () => {
  const { values } = await read('date,district,indicator,value|2021-W01,Bo,Décès,1|2021-W02,Bo,deces.,2');
  expect(values).toEqual({ 'deaths Bo': [1, 2] });
});

test('a number that ends an indicator is not the day of its month', async () => {
  const headers = 'Penta 1 May 2021,Penta 3 May 2021,Penta 1 June 2021,Penta 3 June 2021';
  expect((await read(`District,${headers}|Bo,9,8,7,6`)).values).toEqual({
    'penta_1 Bo': [9, 7],
    'penta_3 Bo': [8, 6],
  });
});

test.each(['W52,W53,W1', 'Nov,Dec,Jan'])('%s beside one year are not taken as that year', async (headers) => {
  expect((await read(`Year,District,${headers}|2020,Bo,1,2,3`)).question.message).toMatch(/over two years/);
});

test('a wide table that gains weeks keeps its digest', () => {
  expect(headersDigest(['Year', 'S1', 'Cases 2021-W01'])).toBe(
    headersDigest(['Year', 'S1', 'S2', 'Cases 2021-W01', 'Cases 2021-W02']),
  );
});

test('no column of a wide table is lost for its header', async () => {
  const dates = (third) => read(`District,07/03/2021,14/03/2021,${third}|Bo,5,7,9`);
  expect((await dates('21/03/20221')).question.message).toMatch(/"21\/03\/20221" is not a date/);
  expect((await dates('14/03/2021')).question.message).toMatch(/two values/);
  const places = await read('Date,New York,Centre,Long An|2021-03-07,1,2,3|2021-03-14,4,5,6', {
    name: 'cases',
  });
  expect(places.values).toEqual({
    'cases New York': [1, 4],
    'cases Centre': [2, 5],
    'cases Long An': [3, 6],
  });
});

test('a province written once, or alone in its file, is still the parent', async () => {
  const pivot = await read('Region,District,2021-W01|South,Bo,1|,Central,2|East,Kono,3|,Central,4');
  expect(pivot.values).toMatchObject({ 'cases Central (South)': [2], 'cases Central (East)': [4] });
  const { places } = await read('Region,District,2021-W01|South,Bo,1|South,Central,2');
  expect(places.map(({ name, parentId }) => [name, parentId])).toEqual([
    ['Bo', 3],
    ['Central', 3],
    ['South', null],
  ]);
});

test.each([
  [
    'date,district,age,sex,cases|2021-W01,Bo,<5,F,1|2021-W01,Bo,<5,M,1|2021-W01,Bo,5+,F,2|2021-W01,Bo,5+,M,2',
    {},
  ],
  ['district,sex,2021-W01|Bo,F,3|Bo,M,3', {}],
  ['date,district,facility,cases|2021-W01,Bo,Hill,3|2021-W01,Bo,River,3', { location: 'district' }],
])('groups with equal counts add up, and are no repeats: %s', async (rows, columns) => {
  const [{ choices }] = (await read(rows, { columns })).question.answers;
  const { values } = await read(rows, { columns: { ...columns, ...choices.columns } });
  expect(values).toEqual({ 'cases Bo': [6] });
});

test('a filter is refused where it would be ignored', async () => {
  await expect(
    read('date,country,measure', { kind: 'interventions', filter: { country: ['Mali'] } }),
  ).rejects.toThrow('without --filter');
});

test("a scheme's other fields are ignored, and a label with no name is pointed out", async () => {
  const path = scratch('scheme.json', '[{"name": "Masks", "remarks": "new"}]');
  expect(await readScheme({ path })).toEqual([{ name: 'Masks' }]);
  await expect(
    readScheme({ path: scratch('scheme.csv', 'name,definition\nMasks,Worn\n,Closed') }),
  ).rejects.toThrow('scheme.csv: label 2 has no name');
});

test('dates that a spreadsheet has swapped are asked about, and put back', async () => {
  const list = (...dates) => `onset,district|${dates.map((date) => `${date},Bo`).join('|')}`;
  const swapped = list('2021-10-03', '2021-11-03', '2021-12-03', '13/03/2021', '14/03/2021');
  const kind = 'line-list';
  expect((await read(swapped, { kind })).question.message).toMatch(/2021-10-03 stands for 2021-03-10/);
  expect((await read(swapped, { kind, dates: 'dmy' })).values).toEqual({ 'cases Bo': [1, 1, 1, 1, 1] });
  const sound = list('2021-03-10', '2021-03-11', '2021-03-12', '13/03/2021', '14/03/2021');
  expect((await read(sound, { kind })).values).toEqual({ 'cases Bo': [1, 1, 1, 1, 1] });
});

test('populations in thousands are multiplied, and a part of the population is not taken for the whole', async () => {
  const kind = 'population';
  for (const header of ['Population (thousands)', "Population ('000)", 'Población en miles'])
    expect((await read(`District,${header}|Bo,575.5`, { kind })).places[0].populations[0].people).toBe(
      575_500,
    );
  expect((await read('District,Population under 5|Bo,90', { kind })).question.option).toMatch(/population=/);
});

test('cases and deaths under each place are asked about, unlike kinds of cases', async () => {
  const rows = 'Date,Bo,,Kono,|,Cases,Deaths,Cases,Deaths|2021-01-10,5,0,1,1|2021-01-17,7,2,2,0';
  const [places] = (await read(rows)).question.answers;
  expect((await read(rows, places.choices)).values).toEqual({
    ...CASES,
    'deaths Bo': [0, 2],
    'deaths Kono': [1, 0],
  });
  const kinds = await read('Date,Probable cases,Confirmed cases|2021-01-10,5,1|2021-01-17,7,2');
  expect([kinds.question, kinds.places.length]).toEqual([undefined, 1]);
});

test.each([
  'start;end;today;Report date;District;Cases;_uuid|2021-01-12T09:00;2021-01-12T09:10;2021-01-12;2021-01-10;Bo;5;a|2021-01-21T09:00;2021-01-21T09:10;2021-01-21;2021-01-17;Bo;7;b',
  'start;end;Year;Week;District;Cases;_uuid|2021-01-12T09:00;2021-01-12T09:10;2021;1;Bo;5;a|2021-01-21T09:00;2021-01-21T09:10;2021;2;Bo;7;b',
  'Week ending,Date submitted,District,Cases|2021-01-10,2021-01-12,Bo,5|2021-01-17,2021-01-21,Bo,7',
  'periodid,periodname,organisationunitname,Cases|2021W1,W1 2021,Bo,5|2021W2,W2 2021,Bo,7',
  "Données,Période,Unité d'organisation,Valeur,Factor|Cas,2021W1,Bo,5,0|Cas,2021W2,Bo,7,0",
  'Week of,District,Cases|2021-01-04,Bo,5|2021-01-11,Bo,7',
  'Du,Au,District,Cas|2021-01-04,2021-01-10,Bo,5|2021-01-11,2021-01-17,Bo,7',
  'Week,Date,District,Cases|1,2021-01-04,Bo,5|2,2021-01-11,Bo,7',
  'Week,Date,District,Cases|1,2021-01-10,Bo,5|2,2021-01-17,Bo,7',
  'year,week,district,cases|"2,021",1.0,Bo,5|"2,021",2.0,Bo,7',
  'district,X2021.01.10,X2021.01.17|Bo,5,7',
  'district,cases_2021_01_10,cases_2021_01_17|Bo,5,7',
  'year,district,week_1,week_2|2021,Bo,5,7',
  'District,2021-W01,2021-W02,2021-W03|Bo,5,7,-999|Average,5,7,|CFR (%),0,1.5,',
])('the reports are dated by their own week: %s', async (rows) => {
  const { values, last } = await read(rows);
  expect([values, last]).toEqual([{ 'cases Bo': [5, 7] }, '2021-01-17']);
});

test('Mondays end their weeks unless the table says otherwise, and the import says so', async () => {
  const { last, problems } = await read('Date,District,Cases|2021-01-04,Bo,5|2021-01-11,Bo,7');
  expect([last, problems[0].message]).toEqual(['2021-01-11', expect.stringContaining('--dated start')]);
});

test('a mistyped date among weeks is pointed out', async () => {
  const weeks = Array.from({ length: 12 }, (_, week) => `${formatDay(18_630 + 7 * week)},Bo,5`).join('|');
  const ahead = `Date,District,Cases|${weeks}|2031-03-28,Bo,4`;
  expect((await read(ahead)).question.option).toBe('--issued 2031-03-28');
  expect((await read(ahead, { issued: 22_366 })).last).toBe('2031-03-28');
  const { problems } = await read(`Date,District,Cases|${weeks}|2021-03-25,Bo,4`);
  expect(problems[0].message).toMatch(/except 25 Mar 2021/);
});

test('three header rows are joined, and age bands are headings', async () => {
  const years = 'District,2021,,,|,W1,,W2,|,Cases,Deaths,Cases,Deaths|Bo,5,0,7,1';
  expect((await read(years)).values).toEqual({ 'cases Bo': [5, 7], 'deaths Bo': [0, 1] });
  const ages = 'Week,District,Cholera,,,|,,Cases,,Deaths,|,,<5,5+,<5,5+|2021-W01,Bo,1,2,3,4';
  expect((await read(ages)).values).toEqual({
    'cholera_cases_under_5 Bo': [1],
    'cholera_cases_5_plus Bo': [2],
    'cholera_deaths_under_5 Bo': [3],
    'cholera_deaths_5_plus Bo': [4],
  });
});

test('a header repeated in another order holds for the rows under it', async () => {
  const rows = 'Week,District,Cases,Deaths|2021-W01,Bo,5,0|Week,District,Deaths,Cases|2021-W02,Bo,1,7';
  expect((await read(rows)).values).toEqual({ 'cases Bo': [5, 7], 'deaths Bo': [0, 1] });
});

test.each([
  ['Week,District,Cases,,Week,District,Cases|2021-W01,Bo,5,,2021-W01,Kono,1', /side by side/],
  ['Week,District,Cases|2021-W01,Bo,5|2021-W02,idem,7', /row 3 has a value but no place/],
  ['Week,District,Cases|2021-W01,Bo,5|second week,Bo,7 cases', /row 3.*not a date/],
])('no count is lost in silence: %s', async (rows, cause) => {
  expect((await read(rows)).question.message).toMatch(cause);
});

test('provinces above or below their districts in one column are left out', async () => {
  const rows = ['South,15,27,39', 'Bo,5,7,9', 'Bonthe,10,20,30', 'East,1,2,3', 'Kono,1,2,3'];
  const namesIn = async (rows) =>
    (await read(`Row Labels,2021-W01,2021-W02,2021-W03|${rows.join('|')}`)).places
      .map(({ name }) => name)
      .sort();
  expect(await namesIn(rows)).toEqual(['Bo', 'Bonthe', 'Kono']);
  expect(await namesIn(rows.toReversed())).toEqual(['Bo', 'Bonthe', 'Kono']);
  expect(await namesIn([...rows.slice(0, 3), 'Kono,1,2,3'])).toHaveLength(4);
});

test('equal counts from different clinics are no repeats, unlike a row with a remark', async () => {
  const rows = 'Week,District,Clinic,Cases|2021-W01,Bo,Hill,3|2021-W01,Bo,River,3';
  const [{ choices }] = (await read(rows)).question.answers;
  expect((await read(rows, choices)).values).toEqual({ 'cases Bo': [6] });
  const resent = 'Week,District,Cases,Remark|2021-W01,Bo,3,|2021-W01,Bo,3,sent again|2021-W02,Bo,4,';
  expect((await read(resent)).values).toEqual({ 'cases Bo': [3, 4] });
});

test.each([
  ['counts', 'Week,District,Cases,Tests|2021-W01,Bo,<5,9|2021-W02,Bo,<5,8', /"<5" cannot be read/],
  ['counts', 'Onset,District,Age in years|2021-01-10,Bo,31', /no column that plainly holds counts/],
  ['population', 'Population in thousands|District,Population|Bo,575.5|Kono,506.1', /thousands or millions/],
])('numbers are not taken for what they are not: %s, %s', async (kind, rows, cause) => {
  expect((await read(rows, { kind })).question.message).toMatch(cause);
});

test('a list whose rows count several cases is no line list', async () => {
  await expect(read('Date,District,No. of cases|2021-01-10,Bo,4', { kind: 'line-list' })).rejects.toThrow(
    '--as counts',
  );
});

test('cases and events without an identifier, or numbered afresh, are all counted', async () => {
  const rows = (id) =>
    `${id},Date,District|NA,2021-01-10,Bo|NA,2021-01-10,Bo|1,2021-01-10,Bo|1,2021-01-11,Bo`;
  expect((await read(rows('Case ID'), { kind: 'line-list' })).values).toEqual({ 'cases Bo': [3, 1] });
  expect((await read(rows('Incident ID'), { kind: 'events' })).values).toEqual({ 'events Bo': [3, 1] });
});

test('files that head their cases differently are not split into two signals', async () => {
  const files = ['Cases', 'No. of cases'].map((header, week) =>
    scratch(`week-${week}.csv`, `Week,District,${header}\n2021-W0${week + 1},Bo,5`),
  );
  const { inspection } = await plan({ files, choices: { kind: 'counts', counts: 'new' } }, () => {});
  expect(inspection.questions[0].message).toMatch(/week-1.csv has no column "Cases"/);
});

test('-999 is a number among other large falls', async () => {
  const { values } = await read('Week,District,Change|2021-W01,Bo,-999|2021-W02,Bo,-412', {
    counts: 'level',
  });
  expect(values).toEqual({ 'cases Bo': [-999, -412] });
});
