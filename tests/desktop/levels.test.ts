import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('districts and provinces', () => {
  let desktop: Desktop;
  afterAll(() => desktop?.close());

  test('the curves can be added up to provinces', async () => {
    desktop = await launchDesktop();
    const { page, documents } = desktop;
    const lines = Array.from({ length: 12 }, (_, week) =>
      ['North,Hill', 'North,Lake', 'South,Harbour'].map(
        (place, at) => `${formatDay(dayOf(2023, 1, 8) + 7 * week)},${place},${((week * 7 + at) % 11) + 1}`,
      ),
    );
    const file = join(documents, 'simulated.csv');
    writeFileSync(file, ['date,province,district,new cases', ...lines.flat()].join('\n'));
    await page.locator('html[data-ready]').waitFor();
    await desktop.answerDialog(join(documents, 'Levels.epidesk'));
    await desktop.dropFiles('main', [file]);
    await page.getByRole('radio', { name: 'Counts', checked: true }).waitFor();
    for (const [step, button] of [
      [1, 'Next'],
      [2, 'Next'],
      [3, 'Next'],
      [4, 'Import'],
    ]) {
      await page.getByRole('group', { name: new RegExp(`^Step ${step}`) }).waitFor();
      await page.getByRole('button', { name: button, exact: true }).click();
    }
    await page.getByText('Imported simulated.csv').waitFor();
    await page.getByRole('link', { name: 'Data', exact: true }).click();
    const names = () =>
      page.getByRole('listbox', { name: 'Place shown' }).getByRole('option').allInnerTexts();
    await expect.poll(names).toEqual(['All places', 'Harbour', 'Hill', 'Lake']);
    await page.locator('label', { hasText: 'Added up to wider areas' }).click();
    await expect.poll(names).toEqual(['All places', 'North', 'South']);
    await desktop.screenshot('data-levels');
  });
});
