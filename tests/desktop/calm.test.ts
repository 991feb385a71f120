import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';

import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('maps and explanations of the simulated sample', () => {
  let desktop: Desktop;
  let page: Desktop['page'];

  const press = (name: string | RegExp) => page.getByRole('button', { name }).first().click();
  const pick = (label: string) => page.locator('label', { hasText: label }).click();
  const chart = (name: string | RegExp) => page.getByRole('img', { name });
  const summary = () => desktop.call('project.summary');

  async function choose(name: string, option: string | RegExp): Promise<void> {
    await page.getByRole('combobox', { name, exact: true }).click();
    await page.getByRole('option', { name: option }).click();
    await page.getByRole('option').first().waitFor({ state: 'hidden' });
    await desktop.idle();
  }

  async function save(title: string, fileName: string): Promise<string> {
    const path = await desktop.saveAs(fileName, async () => {
      await press(`Save chart: ${title}`);
      const item = page.getByText(`(${fileName.slice(-3).toUpperCase()})`).filter({ visible: true });
      await item.click();
    });
    await page.locator('.n-dropdown-menu').waitFor({ state: 'detached' });

    return readFileSync(path, 'utf8');
  }

  const saveRows = async (title: string, name: string): Promise<any[]> =>
    parse(await save(title, `${name}.csv`), { columns: true, bom: true });

  beforeAll(async () => {
    desktop = await launchDesktop();
    page = desktop.page;
    await press(/simulated outbreak/);
  });

  afterAll(() => desktop?.close());

  test('the island has no neighbour until one is added, and a link holds both ways', async () => {
    await page.getByRole('link', { name: 'Data', exact: true }).click();
    await page.getByRole('link', { name: 'Places' }).click();
    await pick('Map and neighbours');
    await chart('Neighbours of Central').waitFor();
    await desktop.screenshot('neighbours');
    await choose('Place', 'Outer Island');
    await page.getByText('has no neighbours').waitFor();
    await choose('Add a neighbour', 'Delta');
    await page.getByText('has 1 neighbour.').waitFor();
    await choose('Place', 'Delta');
    await press('Remove Outer Island');
    await expect
      .poll(async () => (await summary()).places.find(({ name }) => name === 'Outer Island').neighbours)
      .toEqual([]);
  });

  test('the map shows one horizon in rates, saves, and leads to a place', async () => {
    await page.getByRole('link', { name: 'Forecasts', exact: true }).click();
    await page.getByText('The data have changed').waitFor();
    await press(/^Forecast 8 weeks/);
    await page.getByText('The data have changed').waitFor({ state: 'detached' });
    await pick('Map');
    await choose('Horizon', /^2 weeks/);
    await pick('Per 10,000 people');
    await chart('Map of the median forecast: Week to 22 Jun 2025').waitFor();
    await desktop.screenshot('forecast-map');
    const rows = await saveRows('Map', 'map');
    expect(rows.map((row) => [row['Last day of the week'], row.Unit])).toEqual(
      Array(12).fill(['2025-06-22', 'cases per 10,000 people per week']),
    );
    expect(await save('Map', 'map.svg')).toMatch(/Outer Island[^]*or more|or more[^]*Outer Island/);
    await chart(/^Map/).locator('canvas').first().waitFor();
    await chart(/^Map/).click();
    await chart('Forecast for Central').waitFor();
  });

  test('CALM uses only the chosen inputs, and its effects add up to its forecast', async () => {
    await desktop.idle();
    await press(/^Settings/);
    await choose('Model', /CALM/);
    await page.getByRole('textbox', { name: 'Weeks ahead' }).fill('2');
    await page.getByText('Covariates and neighbours').click();
    await page.getByRole('checkbox', { name: 'Rain' }).click();
    await desktop.screenshot('forecast-inputs');
    await press(/^Forecast 2 weeks/);
    await chart('What moved the forecast for Central').waitFor();
    expect((await summary()).runs[0].settings).toMatchObject({ model: 'calm', covariates: ['rain'] });

    await choose('Place explained', 'Delta');
    const effects = (await saveRows('What moved the forecast for Delta', 'drivers')).map((row) =>
      Number(row['Effect (cases)']),
    );
    const median = effects.pop()!;
    expect(Math.abs(effects.reduce((sum, effect) => sum + effect) - median)).toBeLessThanOrEqual(1);
    await desktop.screenshot('calm-drivers');

    const signals = await saveRows('Importance by signal', 'signals');
    expect(signals.map((row) => row.Signal)).not.toContain('Deaths');
    expect(signals.reduce((sum, row) => sum + Number(row['Importance (%)']), 0)).toBeCloseTo(100);
    const funnel = (await saveRows('From all features', 'funnel')).map((row) => Number(row['Features left']));
    expect(funnel).toEqual(funnel.toSorted((a, b) => b - a));
    await chart('Tuning progress').scrollIntoViewIfNeeded();
    await desktop.screenshot('calm-making');
  });

  test('nothing was logged as an error or asked of the network', () => {
    expect([...desktop.errors, ...desktop.requests]).toEqual([]);
  });
});
