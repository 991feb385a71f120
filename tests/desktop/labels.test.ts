import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('label schemes and imports', () => {
  let desktop: Desktop;
  let folder: string;
  const press = (name: string | RegExp) => desktop.page.getByRole('button', { name }).first().click();

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'epidesk-labels-'));
    desktop = await launchDesktop();
    await press(/simulated outbreak/);
    await desktop.page.getByText('Simulated data', { exact: true }).waitFor();
  });
  afterAll(async () => {
    await desktop?.close();
    rmSync(folder, { recursive: true });
  });

  test('a renamed label keeps its old name as a mapping', async () => {
    const { page } = desktop;
    await page.getByRole('link', { name: 'Labelling', exact: true }).click();
    await page.locator('a[href$="scheme"]').click();
    await page.getByLabel('Name of label 1', { exact: true }).fill('Outreach');
    await press('Save scheme');
    await page.getByText('It is saved.').waitFor();
    await desktop.idle();
    await desktop.screenshot('labels-scheme');
    const mappings = await page.getByLabel('The mappings of label 1', { exact: true }).inputValue();
    expect(mappings.split('\n')).toContain('Communications and engagement');
  });

  test('a scheme is exported, and imported after a change', async () => {
    const path = join(folder, 'scheme.csv');
    await desktop.answerDialog(path);
    await press('Export…');
    await desktop.page.getByText(path).waitFor();
    writeFileSync(path, `${readFileSync(path, 'utf8')}Vaccination,,\n`);
    await desktop.answerDialog(path);
    await press('Import…');
    expect(await desktop.page.getByLabel('Name of label 16', { exact: true }).inputValue()).toBe(
      'Vaccination',
    );
  });

  test("the wizard recognises a tracker's measures", async () => {
    const { page } = desktop;
    const file = join(folder, 'who.csv');
    writeFileSync(
      file,
      'country_territory_area,date_start,who_code\nKenya,25/03/2020,1.4\nPeru,07/03/2020,4.1.2',
    );
    await desktop.answerDialog(join(folder, 'Own.epidesk'));
    await desktop.dropFiles('main', [file]);
    await page.getByRole('region', { name: 'Chosen files' }).getByText('who.csv').waitFor();
    await press('Next');
    await page.getByRole('cell', { name: 'School measures' }).waitFor();
    await desktop.screenshot('labels-wizard');
    for (const step of ['Match places', 'Review problems']) {
      await press('Next');
      await page.getByRole('group', { name: step }).waitFor();
    }
    await press(/^Import$/);
    await page.getByRole('button', { name: 'Go to Interventions' }).waitFor();
    expect(desktop.errors).toEqual([]);
  });
});
