import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from '../../src/main/operations/index.ts';
import { casesCsv, hubCsv } from '../support/hub.ts';
import { scratchFolder } from '../support/scratch.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('judging forecasts', () => {
  const scratch = scratchFolder();
  let desktop: Desktop;
  const press = (name: string | RegExp) =>
    desktop.page.getByRole('button', { name, exact: true }).first().click();

  beforeAll(async () => {
    const path = scratch('simulated.epidesk');
    const workspace = new Workspace();
    await workspace.call('project.create', { path });
    for (const weeks of [34, 36, 38, 40]) {
      const files = [scratch('cases.csv', casesCsv(weeks))];
      await workspace.call('import.commit', { files, choices: { kind: 'counts', counts: 'new' } });
      await workspace.call('forecast.run', { model: 'trend' });
    }
    await workspace.dispose();
    desktop = await launchDesktop();
    await desktop.answerDialog(path);
    await press(/^Open/);
    await desktop.page.getByRole('link', { name: 'Forecasts', exact: true }).click();
  });
  afterAll(() => desktop?.close());

  test('the track record scores what was issued', async () => {
    await press('Track record');
    await desktop.page.getByText('This rests on 20 forecasts made on 3 dates').waitFor();
    const rows = await desktop.page
      .getByRole('table', { name: 'Issued forecasts' })
      .locator('tbody tr')
      .allInnerTexts();
    expect(rows.map((row) => /Waiting|Scored/.exec(row)![0])).toEqual([
      'Waiting',
      'Scored',
      'Scored',
      'Scored',
    ]);
    await desktop.screenshot('track-record');
    await press('Back to forecasts');
  });

  test('the wizard imports forecasts made elsewhere, and says how sure it is', async () => {
    const { page } = desktop;
    await press('Compare models');
    await press('Next');
    const ticked = page
      .getByRole('group', { name: 'Models', exact: true })
      .getByRole('checkbox', { checked: true })
      .filter({ hasNotText: /No change|Damped trend/ });
    await ticked.first().waitFor();
    await desktop.idle();
    while (await ticked.count()) await ticked.first().click();
    const file = join(desktop.documents, 'team-a.csv');
    writeFileSync(file, hubCsv(Array.from({ length: 20 }, (_, week) => 15 + week)));
    await desktop.answerDialog(file);
    await press('Import files…');
    await page.getByRole('checkbox', { name: /team-a/, checked: true }).scrollIntoViewIfNeeded();
    await desktop.screenshot('imported-forecasts');
    await press('Next');
    await page.getByText('the dates of the imported forecasts').waitFor();
    await press('Next');
    await page.getByText(/“team-a” did best.*unlikely to be chance.*80 forecasts made on 20 dates/).waitFor();
    await desktop.screenshot('comparison-sureness');
    await page.getByRole('img', { name: /^Calibration/ }).scrollIntoViewIfNeeded();
    await desktop.screenshot('comparison-calibration');
    expect([...desktop.errors, ...desktop.requests]).toEqual([]);
  });
});
