import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as XLSX from '@e965/xlsx';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { BASELINE_MODEL } from '../../src/domain/forecast.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

const START = dayOf(2021, 1, 3);
const weekly = (weeks: number, revised = -1) => [
  ['date', 'district', 'new cases'],
  ...['Hodeidah', 'Taiz'].flatMap((place) =>
    Array.from({ length: weeks }, (_, week) => [
      formatDay(START + 7 * week),
      place === 'Hodeidah' && week > 17 ? 'Hodeidha' : place,
      week === revised ? 55 : 30 + (week % 4),
    ]),
  ),
];

describeDesktop('next week’s file', () => {
  let desktop: Desktop;
  const button = (name: string) => desktop.page.getByRole('button', { name, exact: true });
  const step = (title: string) =>
    desktop.page.getByRole('group', { name: new RegExp(`^Step .*${title}`) }).waitFor();
  async function next(title: string): Promise<void> {
    await button('Next').click();
    await step(title);
  }
  async function choose(label: string, option: string): Promise<void> {
    await desktop.page.getByRole('combobox', { name: label, exact: true }).click();
    await desktop.page.getByRole('option', { name: option, exact: true }).click();
    await desktop.idle();
  }
  function workbook(name: string, rows: unknown[][]): string {
    const book = XLSX.utils.book_new();
    const first = [
      ['date', 'district', 'beds'],
      ['2021-01-03', 'Taiz', 4],
      ['2021-01-10', 'Taiz', 3],
    ];
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(first), 'Beds');
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), 'Cholera');
    const path = join(desktop.documents, name);
    writeFileSync(path, XLSX.write(book, { type: 'buffer' }));
    return path;
  }

  beforeAll(async () => {
    desktop = await launchDesktop();
    await desktop.page.locator('html[data-ready]').waitFor();
  });
  afterAll(() => desktop?.close());

  test('the first issue: a sheet is chosen and a spelling accepted', async () => {
    const { page } = desktop;
    await desktop.answerDialog(join(desktop.documents, 'Cholera.epidesk'));
    await desktop.dropFiles('body', [workbook('week 20.xlsx', weekly(20))]);
    await page.getByRole('region', { name: 'Chosen files' }).getByText('Holds').waitFor();
    await desktop.screenshot('update-files');
    await next('Check columns');
    await choose('Sheet', 'Beds');
    await page.getByRole('region', { name: 'Columns' }).getByText('beds').waitFor();
    await choose('Sheet', 'Cholera');
    await page.getByRole('region', { name: 'Columns' }).getByText('new cases').waitFor();
    await page.getByRole('region', { name: 'How rows are counted' }).getByText('First day').click();
    await page
      .getByRole('region', { name: 'Preview' })
      .getByText(/reports of 9 Jan 2021/)
      .waitFor();
    await desktop.screenshot('update-dated');
    await page.getByRole('region', { name: 'How rows are counted' }).getByText('Last day').click();
    await page
      .getByRole('region', { name: 'Preview' })
      .getByText(/reports of 3 Jan 2021/)
      .waitFor();
    await next('Match places');
    await button('It is Hodeidah').click();
    await page.getByText('2 places after matching').waitFor();
    await next('Review problems');
    await button('Import').click();
    // The review step shows the same summary, so only the heading says that the import has ended.
    await page.getByRole('heading', { name: /^Imported/ }).waitFor();
    await page.getByText('40 new values for 2 places').waitFor();
    await desktop.call('forecast.run', { model: BASELINE_MODEL });
  });

  test('the next issue takes a drop, Enter and one click', async () => {
    const { page } = desktop;
    await desktop.dropFiles('body', [workbook('latest.xlsx', weekly(21, 19))]);
    await step('See what is new');
    expect(await page.getByRole('region', { name: 'What is new' }).innerText()).toMatch(/2 new\s+2 revised/);
    await desktop.screenshot('update-new');
    await desktop.idle();
    await page.keyboard.press('Enter');
    await button('Refresh all results').waitFor();
    await desktop.screenshot('update-done');
    await button('Refresh all results').click();
    await page.getByText('Refreshed the forecast.').waitFor();
    const { runs } = await desktop.call('project.summary');
    expect(runs[0]).toMatchObject({ stale: false, settings: { origin: START + 140 } });
  });

  test('pasted cells are recognised too, and their rejected rows can be saved', async () => {
    const { page, app } = desktop;
    await button('See the data').click();
    await page.getByRole('region', { name: 'Import data' }).waitFor({ state: 'detached' });
    await desktop.chooseMenu('import');
    await step('Choose files');
    const rows = [...weekly(22, 19), ['2021-06-06', 'Taiz', '1o']];
    await app.evaluate(
      async ({ clipboard }, text) => clipboard.writeText(text),
      rows.map((row) => row.join('\t')).join('\r\n'),
    );
    await page.keyboard.press('ControlOrMeta+V');
    await step('See what is new');
    await desktop.screenshot('update-pasted');
    const path = join(desktop.documents, 'rejected.csv');
    await desktop.answerDialog(path);
    await button('Save the rejected rows…').click();
    await page.getByText('The rejected rows were saved').waitFor();
    expect(readFileSync(path, 'utf8')).toContain('1o');
  });

  test('the reused choices can be changed', async () => {
    await button('Change the choices…').click();
    await step('Check columns');
    await next('Match places');
    await desktop.page.getByText('2 places after matching').waitFor();
  });

  test('variables in rows become signals, named after their rows', async () => {
    const { page } = desktop;
    await button('Cancel').click();
    await page.getByRole('region', { name: 'Import data' }).waitFor({ state: 'detached' });
    const rows = ['new deaths', 'new admissions'].flatMap((indicator) =>
      [0, 1, 2, 3].map((week) => ({
        date: formatDay(START + 7 * week),
        district: 'Taiz',
        indicator,
        value: 5 - week,
      })),
    );
    const path = join(desktop.documents, 'indicators.csv');
    writeFileSync(path, [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n'));
    await desktop.dropFiles('body', [path]);
    await page.getByRole('region', { name: 'Chosen files' }).getByText('Holds').waitFor();
    await next('Check columns');
    await desktop.screenshot('update-variables');
    expect(await page.getByRole('region', { name: 'Preview' }).innerText()).toMatch(
      /deaths and \w+ as new counts/,
    );
  });

  test('every column that would be imported is shown, however many there are', async () => {
    const { page } = desktop;
    await button('Cancel').click();
    await page.getByRole('region', { name: 'Import data' }).waitFor({ state: 'detached' });
    const names = [...'abcdefghijklmn'].map((letter) => `new cases ${letter}`);
    const rows = [0, 1, 2, 3].map((week) => [
      formatDay(START + 7 * week),
      'Taiz',
      ...names.map((_, at) => 9 + at - week),
    ]);
    const path = join(desktop.documents, 'diseases.csv');
    writeFileSync(path, [['date', 'district', ...names], ...rows].join('\n'));
    await desktop.dropFiles('body', [path]);
    await page.getByRole('region', { name: 'Chosen files' }).getByText('Holds').waitFor();
    await next('Check columns');
    expect(await page.getByRole('textbox', { name: /^Name for/ }).count()).toBe(names.length);
  });

  test('a gzipped line list is counted by the chosen date, with a filter', async () => {
    const { page } = desktop;
    await button('Cancel').click();
    await page.getByRole('region', { name: 'Import data' }).waitFor({ state: 'detached' });
    await desktop.answerDialog(join(desktop.documents, 'Patients.epidesk'));
    await desktop.chooseMenu('new');
    await expect.poll(() => page.title()).toContain('Patients');
    const rows = Array.from({ length: 60 }, (_, row) =>
      [
        `P${row}`,
        formatDay(START + (row % 20)),
        formatDay(START + 2 + (row % 20)),
        'Taiz',
        row % 3 ? 'confirmed' : 'discarded',
      ].join(),
    );
    const path = join(desktop.documents, 'patients.csv.gz');
    writeFileSync(path, gzipSync(['case id,onset date,report date,district,status', ...rows].join('\n')));
    await desktop.dropFiles('body', [path]);
    await page.getByRole('region', { name: 'Chosen files' }).getByText('Holds').waitFor();
    await page.getByRole('region', { name: 'Chosen files' }).getByText('Line list').click();
    await next('Check columns');
    await choose('What report date holds', 'Date');
    await choose('Column to filter by', 'status');
    await page.getByRole('checkbox', { name: /discarded/ }).click();
    await page.locator('[aria-busy=false]').waitFor();
    expect(await page.getByRole('checkbox', { name: /discarded/ }).isChecked()).toBe(false);
    await page.getByText('40 cases counted.').waitFor();
    const until = page.getByRole('region', { name: 'How rows are counted' }).locator('.n-date-picker input');
    await until.fill('14 Jan 2021');
    await until.press('Enter');
    await page.getByText('20 cases counted.').waitFor();
    await desktop.screenshot('update-line-list');
    expect(desktop.errors).toEqual([]);
  });
});
