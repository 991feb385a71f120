import { expect, test } from 'vitest';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { Workspace } from '../../src/main/operations/index.ts';
import { scratchFolder } from '../support/scratch.ts';
import { describeDesktop, launchDesktop } from './harness.ts';

const scratch = scratchFolder();
const SIMULATED = [190, 215, 185, 210, 0, 0, 630, 200, 220, 2050];

describeDesktop('putting data right', () => {
  test('a repair is switched, a value corrected and the import undone', async () => {
    const project = scratch('repairs.epidesk');
    const rows = SIMULATED.map(
      (cases, week) => `Harbour,${formatDay(dayOf(2024, 1, 7) + 7 * week)},${cases}`,
    );
    const files = [scratch('weekly.csv', ['location,date,cases', ...rows].join('\n'))];
    const workspace = new Workspace();
    await workspace.call('import.commit', { files, choices: { kind: 'counts' }, create: project });
    await workspace.dispose();
    const desktop = await launchDesktop({ project });
    const { page } = desktop;
    const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();
    const show = (name: string) =>
      page.getByRole('navigation', { name: 'Views of the data' }).getByRole('link', { name }).click();
    try {
      await page.getByRole('link', { name: 'Check each one' }).click();
      await page.getByRole('heading', { name: /Backlog spread back/ }).waitFor();
      await page.getByRole('switch', { name: 'Apply this repair' }).click();
      await page.getByText('Repair is off').waitFor();
      await desktop.screenshot('repairs-backlog');

      await show('Values');
      await press('Correct…');
      await page.getByRole('textbox', { name: 'Right value' }).fill('1,205');
      await page.getByText('Give a number without commas').waitFor();
      expect(await page.getByRole('button', { name: 'Save the correction' }).isDisabled()).toBe(true);
      await page.getByRole('textbox', { name: 'Right value' }).fill('205');
      await page.getByRole('textbox', { name: 'Why' }).fill('Confirmed by phone');
      await desktop.screenshot('repairs-correct');
      await page.keyboard.press('Enter');
      await page.getByText(/reported 205 cases/).waitFor();

      await show('Imports');
      await press('Undo…');
      await press('Undo the import');
      await page.getByText(/Withdraw those corrections first/).waitFor();
      await desktop.screenshot('repairs-undo');
      await press('Cancel');
      await show('Values');
      await page.getByText('Corrections made').click();
      await press('Withdraw');
      await page.getByText(/reported 2,050 cases/).waitFor();
      await desktop.screenshot('repairs-record');

      await show('Imports');
      await press('Undo…');
      await press('Undo the import');
      await page.getByRole('navigation', { name: 'Views of the data' }).waitFor({ state: 'hidden' });
      expect(desktop.errors).toEqual([]);
    } finally {
      await desktop.close();
    }
  });
});
