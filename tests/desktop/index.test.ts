import * as XLSX from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';

import { afterAll, beforeAll, expect, test } from 'vitest';
import { QUADRANTS } from '../../src/domain/synthetic-index.ts';
import { formatNumber } from '../../src/domain/words.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('the index of the simulated sample', () => {
  let desktop: Desktop;
  let page: Desktop['page'];

  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first().click();
  const chart = (name: string | RegExp) => page.getByRole('img', { name });

  async function latestView() {
    const { runs } = await desktop.call('project.summary');
    return desktop.call('index.view', { runId: runs.find((run) => run.method === 'index').id });
  }

  async function choose(label: string, option: string) {
    await page.getByRole('combobox', { name: label, exact: true }).last().click();
    await page.getByRole('option', { name: option, exact: true }).last().click();
    await expect.poll(() => page.getByRole('option').count()).toBe(0);
  }

  const saveAs = async (name: string, action: () => Promise<unknown>) =>
    readFileSync(await desktop.saveAs(name, action));

  const saveChart = (title: string, name: string, format: string) =>
    saveAs(name, async () => {
      await press(`Save chart: ${title}`);
      await page.getByText(format).click();
      await page.locator('.n-dropdown-menu').waitFor({ state: 'detached' });
    });

  async function photograph(name: string, title: string | RegExp) {
    await chart(title).evaluate((element) => element.scrollIntoView({ block: 'center' }));
    await chart(title).locator('canvas').first().waitFor();
    await desktop.screenshot(name);
  }

  beforeAll(async () => {
    desktop = await launchDesktop();
    page = desktop.page;
    await page.getByRole('button', { name: /simulated outbreak/ }).click();
    await page.getByRole('link', { name: 'Index', exact: true }).click();
  });

  afterAll(() => desktop?.close());

  test('one click gives the sentence, the ranking and the quadrants', async () => {
    await page.getByText('No index yet').waitFor();
    await press('Compute the index');
    await chart('Synthetic Index: whole area').waitFor();
    const { headline, ranking } = await latestView();
    expect(await page.locator('.finding').innerText()).toContain(headline);
    await desktop.screenshot('index');

    const first = page.getByRole('table', { name: 'Places, worst first' }).locator('tbody tr').first();
    expect(await first.getByRole('button').innerText()).toBe(ranking[0].name);
    expect(await first.locator('td').first().innerText()).toBe(formatNumber(Math.round(ranking[0].latest)));
    await photograph('index-places', /^Map of the index/);
    await photograph('index-spread', 'Severity and spread');
    await photograph('index-parts', 'What each signal contributes');
    const drawing = String(await saveChart('Severity and spread', 'path.svg', 'Editable drawing'));
    for (const name of Object.values(QUADRANTS)) expect(drawing).toContain(name);
  });

  test('a ranked place leads to its own index, with its own rain laid over it', async () => {
    const { ranking, result } = await latestView();
    const { name, placeId } = ranking[0];
    await press(name);
    await choose('Lay a series over it', 'rain');
    const rain = await desktop.call('series.overview', { signal: 'rain', step: result.step });
    await desktop.screenshot('index-place');
    const saved = await saveChart(`Synthetic Index: ${name}`, 'place.csv', 'Numbers (CSV)');
    const last = parse(saved, { bom: true }).at(-1)!;
    expect(Number(last[1])).toBeCloseTo(ranking[0].latest, 1);
    const row = rain.places.findIndex(({ id }) => id === placeId);
    expect(Number(last.at(-1))).toBeCloseTo(rain.values[(row + 1) * rain.days.length - 1], 1);
  });

  test('it exports as CSV and Excel', async () => {
    const { ranking } = await latestView();
    const text = String(await saveAs('index.csv', () => press('Export CSV')));
    for (const { name } of ranking) expect(text).toContain(name);
    await page.getByText('Saved to').waitFor();
    const { Sheets } = XLSX.read(await saveAs('index.xlsx', () => press('Export Excel')));
    expect(
      Object.values(Sheets)
        .map((sheet) => XLSX.utils.sheet_to_csv(sheet))
        .join(),
    ).toContain(ranking[0].name);
  });

  test('the settings add a ratio and change the filter and the view', async () => {
    await press(/^Settings/);
    await press('Add a signal or ratio');
    await choose('Signal', 'deaths');
    await choose('Divided by', 'cases');
    await page.getByRole('checkbox', { name: 'Higher is better' }).last().click();
    await choose('Smoothing', 'Exponential');
    await choose('View', 'As known then');
    await press('Compute the index');
    await page.getByText(/deaths \/ cases \(higher is better\).*As known then/).waitFor();
    const { settings } = (await latestView()).run;
    expect(settings).toMatchObject({ filter: 'exponential', view: 'as-known' });
    expect(settings.inputs.at(-1)).toEqual({ signal: 'deaths', per: 'cases', higherIsBetter: true });
    await press('Dark colours');
    await desktop.screenshot('index-settings');
  });

  test('a change to the data marks it out of date until it is refreshed', async () => {
    const [{ key }] = (await desktop.call('series.overview', { signal: 'cases' })).repairs;
    await desktop.call('repairs.switch', { signal: 'cases', key, applied: false });
    await press('Refresh with the latest data');
    await desktop.idle();
    await page.getByText('Out of date.').waitFor({ state: 'detached' });
    expect((await latestView()).run).toMatchObject({ stale: false, settings: { view: 'as-known' } });
    expect([...desktop.errors, ...desktop.requests]).toEqual([]);
  });
});
