import { parse } from 'csv-parse/sync';
import { join } from 'node:path';
import { formatNumber } from '../../src/domain/words.ts';
import { epidesk } from '../timing.ts';
import { printTable, type Validation } from './section.ts';

const ITALY = ['--column', 'cases=nuovi_positivi', '--counts', 'new'];
const EBOLA = ['--column', 'date=Date of symptom onset', '--column', 'location=District'];

interface Check {
  file: string;
  kind?: string;
  options?: string[];
  signal?: string;
  /** The file's total by pandas. For running totals, the sum over places of the last report less the first. */
  total: number;
}

const CHECKS: Check[] = [
  { file: 'yemen/cholera.csv', total: 1_028_169 },
  { file: 'yemen/cholera-as-of-2018-01-14.csv', total: 1_000_059 },
  { file: 'yemen/cholera-national.csv', total: 1_079_907 },
  { file: 'yemen/rain-weekly.csv', signal: 'rain', total: 1534.5795 },
  { file: 'yemen/weekly-2016-2019.csv', options: ['--column', 'cases=case'], total: 2_107_912 },
  { file: 'panels/cholera-yemen.csv', total: 2_107_912 },
  { file: 'panels/covid-italy.csv', total: 2_051_383 },
  { file: 'panels/dengue-nicaragua.csv', total: 646_582 },
  { file: 'panels/flu-us.csv', total: 1_433_762 },
  { file: 'italy/dpc-covid19-ita-andamento-nazionale.csv', options: ITALY, total: 26_661_679 },
  { file: 'italy/dpc-covid19-ita-andamento-nazionale.asof-2020-11-20.csv', options: ITALY, total: 1_345_917 },
  { file: 'italy/dpc-covid19-ita-regioni-2020.csv', options: ITALY, total: 2_110_653 },
  { file: 'hxl/HTI_covid_data.csv', total: 2378 },
  {
    file: 'hxl/SOM_covid_data.csv',
    options: ['--column', 'cases=Confirmed', '--counts', 'cumulative'],
    total: 4851,
  },
  { file: 'flusight/target-hospital-admissions.csv', total: 1_433_762 },
  { file: 'dhis2/nicaragua_weekly_data.csv', total: 646_582 },
  { file: 'dhis2/dhis_response.json', total: 15656 },
  { file: 'line-list/ebola_sierraleone_2014_confirmed.csv', kind: 'line-list', options: EBOLA, total: 8358 },
];

export function validateImports({ data, scratch }: Validation): boolean {
  const results = CHECKS.map(({ file, kind = 'counts', options = [], signal = 'cases', total }, number) => {
    const project = join(scratch, `import-${number}.epidesk`);
    epidesk('import', project, join(data, file), '--as', kind, ...options);
    const rows = parse<{ value: string }>(epidesk('series', project, signal, '--no-repairs'), {
      columns: true,
    });
    const imported = rows.reduce((sum, { value }) => sum + Number(value), 0);
    return { file, imported, total, agrees: Math.abs(imported - total) < 0.01 };
  });
  printTable(
    'Totals after import',
    ['File', 'EpiDesk', 'pandas', 'Agree'],
    results.map(({ file, imported, total, agrees }) => [
      file,
      formatNumber(imported),
      formatNumber(total),
      agrees ? 'yes' : 'NO',
    ]),
  );
  return results.every(({ agrees }) => agrees);
}
