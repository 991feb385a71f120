import { join } from 'node:path';
import { WHOLE_AREA } from '../../src/domain/place.ts';
import { epidesk } from '../timing.ts';
import { printTable, type Validation } from './section.ts';

/** The paper's six signals. */
const SIGNALS = [
  ['positive', 'totale_positivi', 'level'],
  ['hospital', 'ricoverati_con_sintomi', 'level'],
  ['intensive', 'terapia_intensiva', 'level'],
  ['home', 'isolamento_domiciliare', 'level'],
  ['deaths', 'deceduti', 'cumulative'],
  ['tests', 'tamponi', 'cumulative'],
];
const NEW_CASES = ['cases', 'nuovi_positivi', 'new'];
/** From La Repubblica, 21 November 2020, perhaps by an earlier version of the method: a check on shape only. */
const PUBLISHED = { '2020-02-25': 100, '2020-03-24': 389, '2020-11-10': 341, '2020-11-21': 320 };
const WAVES = [
  { name: 'Spring', from: '2020-01-01', to: '2020-07-31', earliest: '2020-03-17', latest: '2020-04-12' },
  { name: 'Autumn', from: '2020-08-01', to: '2020-12-31', earliest: '2020-11-03', latest: '2020-12-05' },
];
const SPREAD = { '2020-02-24': '26.28', '2020-03-24': '71.48', '2020-07-01': '53.30', '2020-11-10': '79.27' };
const MOST_SECONDS = 10;

function italyProject({ data, scratch }: Validation): string {
  const project = join(scratch, 'italy.epidesk');
  const bring = (file: string, ...options: string[]) =>
    epidesk('import', project, join(data, 'italy', file), ...options);
  const columns = [...SIGNALS, NEW_CASES].flatMap(([name, header, kind]) => [
    '--column',
    `${name}=${header}`,
    '--counts',
    `${name}=${kind}`,
  ]);
  bring('dpc-covid19-ita-regioni-2020.csv', '--as', 'counts', ...columns);
  bring('popolazione-istat-regione-range.csv', '--as', 'population', '--column', 'group=range_eta');
  return project;
}

const rowsOf = (csv: string) =>
  csv
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));

function validateIndex(project: string): boolean {
  const start = performance.now();
  const rows = rowsOf(epidesk('index', project, '--signals', SIGNALS.map(([name]) => name).join()));
  const seconds = (performance.now() - start) / 1000;
  const index = new Map(
    rows.filter(([place]) => place === WHOLE_AREA).map(([, date, value]) => [date, Number(value)]),
  );
  printTable(
    "Italy: the Synthetic Index from the paper's six signals",
    ['Date', 'EpiDesk', 'Published'],
    Object.entries(PUBLISHED).map(([date, value]) => [date, index.get(date)!.toFixed(0), String(value)]),
  );
  const peaks = WAVES.map((wave) => {
    const [date, value] = [...index]
      .filter(([day]) => day >= wave.from && day <= wave.to)
      .reduce((one, other) => (other[1] > one[1] ? other : one));
    return { ...wave, date, value };
  });
  printTable(
    'Its peaks',
    ['Wave', 'Date', 'Index', 'Expected'],
    peaks.map(({ name, date, value, earliest, latest }) => [
      name,
      date,
      value.toFixed(0),
      `${earliest} to ${latest}`,
    ]),
  );
  const regions = new Set(rows.map(([place]) => place)).size - 1;
  console.log(
    `Italy and its ${regions} regions: ${seconds.toFixed(1)} s, against at most ${MOST_SECONDS} s.\n`,
  );
  return (
    seconds <= MOST_SECONDS && peaks.every(({ date, earliest, latest }) => date >= earliest && date <= latest)
  );
}

function validateSpread(project: string): boolean {
  const spread = new Map(rowsOf(epidesk('spread', project)).map(([date, value]) => [date, Number(value)]));
  const rows = Object.entries(SPREAD).map(([date, expected]) => [
    date,
    spread.get(date)!.toFixed(2),
    expected,
  ]);
  printTable('Italy: the Spread Index, unsmoothed', ['Date', 'EpiDesk', 'Expected'], rows);
  return rows.every(([, found, expected]) => found === expected);
}

export function validateItaly(validation: Validation): boolean {
  const project = italyProject(validation);
  return [validateIndex(project), validateSpread(project)].every(Boolean);
}
