import * as XLSX from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { QUANTILE_LEVELS } from '../../src/domain/forecast.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('forecasting the simulated sample', () => {
  let desktop: Desktop;
  let page: Desktop['page'];

  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first().click();
  const pick = (label: string) => page.locator('label', { hasText: label }).click();
  const atStep = (name: string) =>
    page.getByRole('group', { name: new RegExp(`^Step .*${name}$`) }).waitFor();
  const chart = (name: string | RegExp) => page.getByRole('img', { name });
  const readCsv = (path: string): any[] => parse(readFileSync(path), { columns: true, bom: true });
  const number = (text: string) => Number(text.replaceAll(',', ''));

  /** The words of each cell in each row. */
  async function rowsOf(name: string): Promise<string[][]> {
    const rows = page.getByRole('table', { name }).locator('tbody tr');
    await rows.first().waitFor();
    await desktop.idle();
    return (await rows.allInnerTexts()).map((row) =>
      row
        .split(/[\t\n]+/)
        .map((cell) => cell.trim())
        .filter(Boolean),
    );
  }

  beforeAll(async () => {
    desktop = await launchDesktop();
    page = desktop.page;
    await page.getByRole('button', { name: /simulated outbreak/ }).click();
    await page.getByRole('link', { name: 'Forecasts', exact: true }).click();
  });

  afterAll(() => desktop?.close());

  test('the export wizard makes a forecast if there is none, and saves the numbers that it previews', async () => {
    for (const { id } of (await desktop.call('project.summary')).runs)
      await desktop.call('runs.remove', { runId: id });
    await page.getByText('No forecast yet').waitFor();
    await press('Export');
    await press('Next');
    await chart('Forecast by place').waitFor();
    const shown = await rowsOf('Forecast numbers');
    await desktop.screenshot('export-preview');
    await press('Next');

    // Closing the system's dialog leaves the wizard where it was.
    await press('Next');
    await desktop.idle();
    await atStep('Format');
    const workbook = XLSX.read(readFileSync(await desktop.saveAs('forecast.xlsx', () => press('Next'))));
    const cells = Object.values(workbook.Sheets).flatMap((sheet) =>
      XLSX.utils.sheet_to_json(sheet, { header: 1 }).flat(),
    );
    expect(cells).toEqual(expect.arrayContaining(shown.map(([place]) => place)));

    await press('Save in another format');
    await pick('Hubverse CSV');
    const path = await desktop.saveAs('forecast.csv', () => press('Next'));
    const rows = readCsv(path);
    expect(rows).toHaveLength((shown.length + 1) * 8 * QUANTILE_LEVELS.length);
    for (const [place, ...numbers] of shown) {
      const saved = (level: string) =>
        rows
          .filter((row) => row.location === place && row.output_type_id === level)
          .map((row) => Math.round(row.value));
      const [median, low, high] = ['0.5', '0.025', '0.975'].map(saved);
      const expected = median.flatMap((value, horizon) => [value, low[horizon], high[horizon]]);
      const onScreen = numbers.flatMap((cell) => cell.split('–').map(number));
      expect(onScreen).toHaveLength(expected.length);
      onScreen.forEach((value, index) => expect(Math.abs(value - expected[index])).toBeLessThanOrEqual(1));
    }

    await press('Show in folder');
    await expect.poll(desktop.dialogsShown).toContainEqual({ showItemInFolder: path });

    await press('Save in another format');
    await pick('Situation report');
    expect(readFileSync(await desktop.saveAs('report.html', () => press('Next')), 'utf8')).toContain(
      shown[0][0],
    );
    await press('Finish');
  });

  test('the screen puts the highest place first, and shows one place as counts and as rates', async () => {
    await page.getByRole('heading', { name: 'Forecasts', exact: true }).waitFor();
    const shown = await rowsOf('Forecast numbers');
    const medians = shown.map(([, median]) => number(median));
    expect(medians).toEqual(medians.toSorted((a, b) => b - a));
    await desktop.screenshot('forecasts');

    const [[name]] = shown;
    await chart('Forecast by place').locator('canvas').first().waitFor();
    await chart('Forecast by place').click({ position: { x: 120, y: 90 } });
    await chart(`Forecast for ${name}`).waitFor();
    expect(number((await rowsOf('Forecast numbers'))[0][1])).toBe(medians[0]);

    await pick('Per 10,000 people');
    const { places } = await desktop.call('project.summary');
    const { people } = places.find((place) => place.name === name).populations.at(-1);
    const rate = number((await rowsOf('Forecast numbers'))[0][1]);
    expect(rate / ((10_000 * medians[0]) / people)).toBeCloseTo(1, 1);
  });

  test('a chart saves as PNG, SVG and CSV, by keyboard', async () => {
    const save = (extension: string) =>
      desktop.saveAs(`chart.${extension}`, async () => {
        await page.getByRole('button', { name: /^Save chart/ }).press('Enter');
        await page.getByText('Picture (PNG)').waitFor();
        const position = ['png', 'svg', 'csv'].indexOf(extension);
        for (let step = 0; step <= position; step++) await page.keyboard.press('ArrowDown');
        await page.keyboard.press('Enter');
        await page.getByText('Picture (PNG)').waitFor({ state: 'hidden' });
      });
    expect(readFileSync(await save('png')).toString('latin1', 1, 4)).toBe('PNG');
    expect(readFileSync(await save('svg'), 'utf8')).toMatch(/^<svg[^]*Forecast for [^]*<\/svg>$/);
    const rows = readCsv(await save('csv'));
    expect(rows.filter((row) => row['Forecast (median)'] !== '')).toHaveLength(8);
  });

  test('the comparison wizard can be cancelled, run again, saved and reopened', async () => {
    await press('Compare models');
    for (const step of ['What to forecast', 'Models']) {
      await atStep(step);
      await page.locator('button.next:enabled').waitFor();
      await page.keyboard.press('Enter');
    }
    const spacing = page.getByRole('textbox', { name: /s apart/ });
    // Origins far apart make a short run.
    await spacing.fill(String(4 * Number(await spacing.inputValue())));
    await desktop.whileHolding('forecast.compare', async () => {
      await press('Next');
      await page.getByRole('main').getByRole('progressbar').waitFor();
      await press('Cancel');
    });
    await atStep('Period');
    expect((await desktop.call('project.summary')).runs.map((run) => run.method)).toEqual(['forecast']);

    await press('Next');
    await chart(/^Past forecasts for/).waitFor();
    await desktop.screenshot('comparison');

    // The slowest model takes part only when ticked.
    const models = (await desktop.call('forecast.models')).filter(({ name }) => name !== 'calm');
    const overall = await rowsOf('Scores');
    expect(overall).toHaveLength(models.length);
    expect(overall.find(([model]) => model === 'No change')![2]).toBe('1.00');
    const term = page.getByRole('term').filter({ hasText: /^WIS$/ });
    await term.focus();
    await page.getByText('Weighted interval score').waitFor();
    // Left open, the hint may cover the next button.
    await term.blur();
    await page.getByText('Weighted interval score').waitFor({ state: 'hidden' });
    await pick('By horizon');
    expect(await rowsOf('Scores')).toHaveLength(8 * models.length);

    const [best] = readCsv(await desktop.saveAs('scores.csv', () => press(/^Save the scores/)));
    expect(overall[0][0]).toBe(models.find(({ name }) => name === best.Model).title);
    await page
      .getByRole('status')
      .filter({ hasText: `“${overall[0][0]}”` })
      .waitFor();
    expect(Number(best['Relative WIS']).toFixed(2)).toBe(overall[0][2]);

    await desktop.answerDialog(desktop.documents);
    await press(/^Save past forecasts/);
    await page.getByText(desktop.documents, { exact: true }).waitFor();
    const [{ settings }] = (await desktop.call('project.summary')).runs;
    for (const { name } of models) {
      expect(readdirSync(join(desktop.documents, 'model-output', `epidesk-${name}`))).toHaveLength(
        settings.origins.length,
      );
    }

    // A file that differs is replaced only when the user says so.
    const folder = join(desktop.documents, 'model-output', 'epidesk-flat');
    const edited = join(folder, readdirSync(folder)[0]);
    writeFileSync(edited, 'edited');
    await desktop.answerDialog(desktop.documents);
    await press(/^Save past forecasts/);
    await page.getByText('Nothing was saved').waitFor();
    expect(readFileSync(edited, 'utf8')).toBe('edited');
    await press('Replace them');
    await expect.poll(() => readFileSync(edited, 'utf8')).toContain('reference_date');

    await desktop.idle();
    await press('Forecast with the best model');
    await chart('Forecast by place').waitFor();
    await desktop.idle();
    expect((await desktop.call('project.summary')).runs[0].settings.model).toBe(best.Model);

    await page
      .getByRole('region', { name: 'Earlier comparisons' })
      .getByRole('button', { name: 'Open' })
      .click();
    expect(await rowsOf('Scores')).toEqual(overall);
    await press('Finish');
  });

  test('a change to the data marks the forecast out of date, and one click refreshes it', async () => {
    const [[name]] = await rowsOf('Forecast numbers');
    const { places } = await desktop.call('project.summary');
    await desktop.call('places.leaveOut', {
      placeId: places.find((place) => place.name === name).id,
      leftOut: true,
    });
    await press('Refresh with the latest data');
    await page.getByText('The data have changed').waitFor({ state: 'detached' });
    await expect.poll(async () => (await rowsOf('Forecast numbers'))[0][0]).not.toBe(name);
  });

  test('nothing was logged as an error or asked of the network', () => {
    expect([...desktop.errors, ...desktop.requests]).toEqual([]);
  });
});
