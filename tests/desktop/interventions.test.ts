import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('interventions in the simulated sample', () => {
  let desktop: Desktop;
  let page: Desktop['page'];

  const press = (name: string | RegExp) => page.getByRole('button', { name }).first().click();
  const open = (name: string) => page.getByRole('link', { name, exact: true }).click();
  const pick = (label: string) => page.locator('label', { hasText: label }).click();
  const chart = (name: RegExp) => page.getByRole('img', { name });

  beforeAll(async () => {
    desktop = await launchDesktop();
    page = desktop.page;
    await press(/simulated outbreak/);
    await page.getByText('Simulated data', { exact: true }).waitFor();
    await open('Interventions');
  });
  afterAll(() => desktop?.close());
  afterEach(({ task }) => task.result?.state === 'fail' && desktop.screenshot('interventions-failure'));

  test('the timeline and the map show likely changes, and the keyboard opens a week', async () => {
    await press('Estimate changes');
    await chart(/by place and week/).waitFor();
    await desktop.screenshot('interventions-timeline');
    await chart(/^Map of the week/).scrollIntoViewIfNeeded();
    await desktop.screenshot('interventions-map');

    const timeline = page.getByRole('application');
    expect(await timeline.getByRole('status').last().textContent()).toMatch(/\. (?:[5-9]\d|100)% chance/);
    for (const key of ['PageUp', 'End']) await timeline.press(key);
    expect(await timeline.getByRole('status').last().textContent()).toMatch(/next week.*% chance/);
    for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowDown', 'Enter']) await timeline.press(key);
    await chart(/^Topics in the news/).waitFor();
    await page.getByRole('article').first().waitFor();
    await desktop.screenshot('interventions-week');
    await page.keyboard.press('Escape');
    await chart(/^Topics in the news/).waitFor({ state: 'hidden' });
  });

  test.each([
    ['CSV', 'csv', /location.*probability/i],
    ['Excel workbook', 'xlsx', /^PK/],
  ])('the timeline is exported as %s', async (format, extension, start) => {
    const path = join(desktop.documents, `changes.${extension}`);
    await desktop.answerDialog(path);
    await press(/^Export/);
    await page.getByText(format, { exact: true }).click();
    await page.getByText(path).waitFor();
    expect(readFileSync(path, 'latin1').slice(0, 200)).toMatch(start);
  });

  test('documents are classified and explained', async () => {
    await pick('Documents');
    await press('Classify');
    await chart(/^Which topics speak/).waitFor();
    await desktop.screenshot('interventions-heat-map');
    const reasons = page.getByRole('table', { name: 'Likeliest labels, and why' });
    await desktop.idle();
    await reasons.scrollIntoViewIfNeeded();
    expect(await reasons.textContent()).toMatch(/\d%/);
    await desktop.screenshot('interventions-article');
  });

  test.each(['weekly changes', 'document’s labels'])(
    'models of %s are compared, forward in time',
    async (unit) => {
      await open('Forecasts');
      await desktop.idle();
      await page.evaluate(() => (location.hash = '/forecasts/compare'));
      await open('compare label models');
      await pick(unit);
      await press('Next');
      await desktop.idle();
      expect(await page.getByRole('radio', { name: 'Forward in time' }).isChecked()).toBe(true);
      const isWeekly = unit === 'weekly changes';
      if (isWeekly) {
        await page.getByText('Settings for experts').click();
        await page.getByPlaceholder('After 70% of the weeks').fill('7 May 2025');
        await page.keyboard.press('Enter');
        await page.getByRole('group', { name: 'Weeks to score' }).getByText('All weeks').click();
        await page.getByText('As in the paper').click();
        await desktop.screenshot('interventions-split');
      }
      await press('Next');
      await chart(/^Precision and recall/).waitFor();
      if (isWeekly)
        expect(await page.locator('body').textContent()).toMatch(/starts on 2025-05-04.*as in the paper/s);
      expect(await page.getByRole('table', { name: 'Scores of the models' }).textContent()).toMatch(
        /0\.\d{3}/,
      );
      await desktop.screenshot(`interventions-comparison-${unit.split(' ')[1]}`);
      await page.getByText('AUPRC by label').click();
      await page.getByRole('table', { name: 'AUPRC by label' }).scrollIntoViewIfNeeded();
      await desktop.screenshot(`interventions-scores-${unit.split(' ')[1]}`);
      await press('Finish');
    },
  );

  test('nothing failed or went online', () => {
    expect([...desktop.errors, ...desktop.requests]).toEqual([]);
  });
});
