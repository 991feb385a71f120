import { readFileSync } from 'node:fs';

import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('decisions on the simulated sample', () => {
  let desktop: Desktop;

  beforeAll(async () => void (desktop = await launchDesktop()));
  afterAll(() => desktop?.close());

  test('settings change the numbers and the CSV, and leave the forecast current', async () => {
    const { page } = desktop;
    async function type(name: string | RegExp, text: string) {
      await page.getByRole('textbox', { name }).last().fill(text);
      await page.keyboard.press('Tab');
      await desktop.idle();
    }
    await page.getByRole('button', { name: /simulated outbreak/ }).click();
    await page.getByRole('link', { name: 'Forecasts', exact: true }).click();
    await page.getByRole('link', { name: 'Decisions', exact: true }).click();
    const outOfDate = page.getByText('The data have changed');
    await outOfDate.waitFor();
    await page.getByRole('button', { name: 'Forecast 8 weeks ahead' }).click();
    await outOfDate.waitFor({ state: 'detached' });
    await page.getByText(/^Starting values, to check/).waitFor();
    await desktop.idle();

    await type(/^Threshold/, '1,000');
    await page.getByText('Give a number without commas').waitFor();
    await type(/^Threshold/, '100');
    await page.getByText(/to pass 100 cases/).waitFor();
    await desktop.screenshot('decisions-chances');

    await page.getByRole('button', { name: 'Add a supply' }).click();
    await type('Supply 2', 'ORS sachets');
    await type('For each case', '6.5');
    await page.getByText(/^Starting values.*ORS sachets 6.5/).waitFor();
    await page.getByRole('table', { name: 'Needs' }).scrollIntoViewIfNeeded();
    await desktop.screenshot('decisions-needs');

    await type('Serial interval (days)', '9');
    await page.getByText(/taken as 9 days/).scrollIntoViewIfNeeded();
    await desktop.screenshot('decisions-reproduction');

    const path = await desktop.saveAs('needs.csv', () =>
      page.getByRole('button', { name: 'Save as CSV: Chances and needs' }).click(),
    );
    expect(readFileSync(path, 'utf8')).toContain('ORS sachets q0.9');
    const { runs } = await desktop.call('project.summary');
    expect(runs[0]).toMatchObject({ settings: { horizons: 8 }, stale: false });

    await page.getByRole('link', { name: /each place’s curve/ }).click();
    await page.getByRole('img', { name: 'All places: cases' }).waitFor();
    await desktop.idle();
    await desktop.screenshot('decisions-alerts');
    expect(desktop.errors).toEqual([]);
  });
});
