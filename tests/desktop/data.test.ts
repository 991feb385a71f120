import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

const WEEKS = 20;
const MARKED_UP = '<b>Hill</b>';
const weekEnd = (week: number) => formatDay(dayOf(2023, 1, 8) + 7 * week);

/**
 * Simulated running totals, newest first and with thousands separators. Each place has the same count every week.
 * Riverside is respelled halfway, and one of its totals gains a digit. Port Camp is a part of Harbour with no code.
 */
function awkwardReports(): string {
  const lines = [];
  for (let week = WEEKS - 1; week >= 0; week--) {
    const report = (name: string, code: string, weekly: number) =>
      lines.push(`${weekEnd(week)},${name},${code},"${(weekly * (week + 1)).toLocaleString('en-GB')}",0.5`);
    report(week < 10 ? 'River Side Town' : 'Riverside', '01', week === 12 ? 3000 : 300);
    report('Harbour', '02', 200);
    report('Port Camp', '', 10);
    report('الوادي', '03', 50);
    if (week >= 5) report(MARKED_UP, '04', 20);
    report('Training site', '99', 1);
  }
  lines.push('2023-02-31,Harbour,02,5,0.5');
  return ['Date,District,District code,Cases,CFR (%)', ...lines].join('\n');
}

describeDesktop('importing and checking data', () => {
  let desktop: Desktop;
  let page: Desktop['page'];
  const file = (name: string) => join(desktop.documents, name);
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const step = (title: string) => page.getByRole('group', { name: new RegExp(`^Step .*${title}`) });
  const row = (text: string) => page.getByRole('row').filter({ has: page.getByText(text, { exact: true }) });
  const show = (view: string) =>
    page.getByRole('navigation', { name: 'Views of the data' }).getByRole('link', { name: view }).click();
  const settled = () => page.locator('[role="group"][aria-busy="false"]').waitFor();
  const listClosed = () => page.locator('.n-select-menu:visible').waitFor({ state: 'hidden' });

  async function choose(list: string, option: string) {
    await page.getByRole('combobox', { name: list, exact: true }).click();
    await page.getByRole('option', { name: option, exact: true }).filter({ visible: true }).click();
    await listClosed();
    await desktop.idle();
  }

  /** Saves a file through `press`, and gives its lines. */
  let saved = 0;
  async function savedLines(press: () => Promise<void>) {
    const path = await desktop.saveAs(`saved ${++saved}.csv`, press);
    return readFileSync(path, 'utf8').trim().split(/\r?\n/);
  }
  const series = () => savedLines(() => button('Export series…').click());
  const chartNumbers = () =>
    savedLines(async () => {
      await button(/^Save chart/).click();
      await page.getByText('Numbers (CSV)').click();
      await page.locator('.n-dropdown-menu').waitFor({ state: 'detached' });
    });

  beforeAll(async () => {
    desktop = await launchDesktop();
    page = desktop.page;
    writeFileSync(file('reports.csv'), awkwardReports());
    writeFileSync(file('people.csv'), 'District,Population\nRiverside,150000\nHarbour,70000\nالوادي,25000\n');
    await page.locator('html[data-ready]').waitFor();
  });
  afterEach(({ task }) => (task.result?.state === 'fail' ? desktop.screenshot('data-failure') : undefined));
  afterAll(() => desktop?.close());

  test('a file that is not a project is refused on the welcome screen', async () => {
    writeFileSync(file('letter.epidesk'), 'Dear colleague');
    await desktop.dropFiles('main', [file('letter.epidesk')]);
    expect(await page.getByRole('alert').innerText()).toContain('letter.epidesk');
  });

  test('files dropped on the welcome screen start a project, and are told apart', async () => {
    await desktop.answerDialog(file('Outbreak.epidesk'));
    await desktop.dropFiles('main', [file('people.csv'), file('reports.csv')]);
    const kind = (name: string) => page.getByRole('radiogroup', { name: `What ${name} holds` });
    await kind('reports.csv').getByRole('radio', { name: 'Counts', checked: true }).waitFor();
    await kind('people.csv').getByRole('radio', { name: 'Populations', checked: true }).waitFor();
    expect(existsSync(file('Outbreak.epidesk'))).toBe(true);
    await desktop.screenshot('ingest-files');
    await button('Next').click();
  });

  test('the preview follows the choice of columns', async () => {
    const preview = page.getByRole('region', { name: 'Preview' });
    await choose('Kind of numbers in Cases', 'Running totals');
    await preview.getByRole('cell', { name: '6000', exact: true }).waitFor();
    await choose('What CFR (%) holds', 'Counts');
    await page.getByRole('textbox', { name: 'Name for CFR (%)' }).waitFor();
    await choose('What CFR (%) holds', 'Not used');
    await page.getByRole('textbox', { name: 'Name for CFR (%)' }).waitFor({ state: 'detached' });
    expect(await page.getByRole('textbox', { name: 'Name for Cases' }).inputValue()).toBe('cases');
    await desktop.screenshot('ingest-columns');
    await button('Next').click();
  });

  test('places are joined by their code, merged and left out', async () => {
    await step('Match places').waitFor();
    expect(await page.getByRole('row').nth(1).innerText()).toMatch(/Port Camp[^]*no code/);
    await page.getByRole('combobox', { name: 'What to do with Port Camp' }).click();
    await page.keyboard.type('Coast');
    await page.getByRole('option', { name: 'Merge into a new place: Coast' }).click();
    await listClosed();
    await desktop.idle();
    await row('Port Camp').getByText('Coast', { exact: true }).waitFor();
    await choose('What to do with Port Camp', 'Merge into Harbour');
    await choose('What to do with Training site', 'Leave out');
    await page.getByText('7 names in the file, 4 places after matching').waitFor();
    expect(await row('River Side Town').first().innerText()).toContain('Same place as');
    await desktop.screenshot('ingest-places');
    await button('Next').click();
  });

  test('a bad row holds the import until it is skipped, and every row is accounted for', async () => {
    await page.getByText('2023-02-31').first().waitFor();
    expect(await button('Import').isDisabled()).toBe(true);
    await desktop.screenshot('ingest-problems');
    await page.getByRole('alert').getByRole('button').first().click();
    await settled();
    const account = await page.getByRole('region', { name: 'What becomes of each row' }).innerText();
    expect(account.replace(/\s+/g, ' ')).toBe(
      '116 rows read = 95 used + 0 repeated + 20 left out + 1 cannot be used Save the rejected rows…',
    );
    await page.keyboard.press('Enter');
    await page.getByText('Imported reports.csv').waitFor();
  });

  test('the population file needs only the Enter key', async () => {
    for (const title of ['Done', 'Choose files', 'Check columns', 'Match places', 'Review problems']) {
      await step(title).waitFor();
      await settled();
      await page.keyboard.press('Enter');
    }
    await page.getByRole('region', { name: 'What next' }).getByText(`no rate, for ${MARKED_UP}`).waitFor();
    await desktop.screenshot('ingest-done');
    await button('See the data').click();
  });

  test('the series holds the true weekly counts', async () => {
    const lines = await series();
    expect(lines).toContain(`Harbour,${weekEnd(7)},210`);
    expect(lines).toContain(`Riverside,${weekEnd(12)},300`);
    expect(lines).toContain(`${MARKED_UP},${weekEnd(3)},`);
    expect(lines.join()).not.toMatch(/Training|Port Camp/);
  });

  test('a curve is chosen with the keyboard, shows rates, and leaves the unknown empty', async () => {
    await page.getByRole('listbox', { name: 'Place shown' }).press('ArrowDown');
    await page.getByRole('heading', { name: `${MARKED_UP}: cases` }).waitFor();
    expect(await chartNumbers()).toContain(`${MARKED_UP},${weekEnd(3)},,0`);
    await page.getByRole('option', { name: 'Harbour' }).click();
    await page.getByText('Per 10,000').click();
    expect(await chartNumbers()).toContain(`Harbour,${weekEnd(7)},30,1`);
    await desktop.screenshot('data-curves');
  });

  test('the grid tells which reports exist', async () => {
    await show('Reports');
    await page.getByRole('heading', { name: /^Reports of cases/ }).waitFor();
    expect(await page.locator('.finding').innerText()).toContain('every place has a figure for cases');
    const [headers, ...places] = (await chartNumbers()).map((line) => line.split(','));
    const late = places.find(([name]) => name === MARKED_UP)!;
    expect([3, 8].map((week) => late[headers.indexOf(weekEnd(week))])).toEqual(['No report', 'Reported']);
    await desktop.screenshot('data-reports');
  });

  test('a repair can be switched off and on', async () => {
    await show('Repairs');
    await page.getByText('The total of 39,000').waitFor();
    await desktop.screenshot('data-repairs');
    await page.getByRole('switch').click();
    await page.getByText('Repair is off').waitFor();
    await page.getByText('0 made, 1 switched off').waitFor();
    expect(await series()).toContain(`Riverside,${weekEnd(12)},35400`);
    await page.getByRole('switch').click();
    await page.getByText('Repair is on').waitFor();
  });

  test('a place can be merged after the import, and parted again', async () => {
    await show('Places');
    expect(await row('Riverside').innerText()).toMatch(/River Side Town[^]*150,000/);
    await choose('What to do with الوادي', 'Merge into Riverside');
    expect(await series()).toContain(`Riverside,${weekEnd(7)},350`);
    await desktop.screenshot('data-places');
    await choose('What to do with الوادي', 'Show by itself');
    expect(await series()).toContain(`Riverside,${weekEnd(7)},300`);
  });

  test('a saved copy opens when dropped, and the original from the recent list', async () => {
    await desktop.answerDialog(file('Copy.epidesk'));
    await desktop.chooseMenu('save-copy');
    await page.getByText('A copy was saved').waitFor();
    await desktop.dropFiles('main', [file('Copy.epidesk')]);
    await page.getByRole('region', { name: 'Populations' }).getByText('3 of 4 places').waitFor();
    expect(await page.title()).toBe('Copy – EpiDesk');
    await button('Close project').click();
    await button(/^Outbreak/).click();
    await expect.poll(() => page.title()).toBe('Outbreak – EpiDesk');
  });

  test('the sample is marked as simulated, in light and dark', async () => {
    expect(await page.getByText('Simulated data').count()).toBe(0);
    await desktop.chooseMenu('sample');
    await page.getByText('Simulated data', { exact: true }).waitFor();
    await page.getByRole('img', { name: 'All places: cases' }).waitFor();
    await desktop.screenshot('overview');
    await button('Dark colours').click();
    expect(await page.evaluate(() => getComputedStyle(document.body).colorScheme)).toBe('dark');
    await desktop.screenshot('overview-dark');
  });

  test('a file dropped on the sample goes into a project of its own', async () => {
    await desktop.answerDialog(file('Own.epidesk'));
    await desktop.dropFiles('main', [file('reports.csv')]);
    await page.getByRole('region', { name: 'Chosen files' }).getByText('reports.csv').waitFor();
    expect(await page.title()).toBe('Own – EpiDesk');
    await settled();
  });

  test('nothing went wrong on the way, and nothing was fetched', () => {
    expect([...desktop.errors, ...desktop.requests]).toEqual([]);
  });
});
