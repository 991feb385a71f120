import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('the situation report', () => {
  let desktop: Desktop;
  const button = (name: string) => desktop.page.getByRole('button', { name, exact: true });
  const file = (name: string) => join(desktop.documents, name);
  async function drop(weeks: number): Promise<void> {
    const rows = ['Hodeidah', 'Taiz'].flatMap((place) =>
      Array.from({ length: weeks }, (_, week) =>
        [formatDay(dayOf(2021, 1, 3) + 7 * week), place, 30 + (week % 4)].join(),
      ),
    );
    writeFileSync(file(`week ${weeks}.csv`), ['date,district,new cases', ...rows].join('\n'));
    await desktop.dropFiles('body', [file(`week ${weeks}.csv`)]);
  }
  async function save(label: string, name: string): Promise<void> {
    await button(label).click();
    await desktop.page
      .getByRole('alert')
      .filter({ hasText: file(name) })
      .waitFor();
  }

  beforeAll(async () => {
    desktop = await launchDesktop();
    await desktop.page.locator('html[data-ready]').waitFor();
    await desktop.answerDialog(file('Cholera.epidesk'));
    await drop(12);
    await desktop.page.getByRole('region', { name: 'Chosen files' }).getByText('Holds').waitFor();
    await desktop.idle();
    await desktop.call('import.commit', { files: [file('week 12.csv')], choices: { kind: 'counts' } });
  });
  afterAll(() => desktop?.close());

  test('sections and comments go into the page and the PDF', async () => {
    const { page, app } = desktop;
    await page.getByRole('link', { name: 'Report', exact: true }).click();
    await page.getByRole('checkbox', { name: 'Track record' }).click();
    await desktop.idle();
    await page.getByLabel('Comment on Findings').fill('Wells <b>tested</b>');
    await desktop.answerDialog(file('report.html'));
    await save('Save as web page…', 'report.html');
    const html = readFileSync(file('report.html'), 'utf8');
    expect(html).toContain('Wells &#60;b&#62;tested');
    expect(html).not.toContain('Track record');

    await desktop.answerDialog(file('report.pdf'));
    await save('Save as PDF…', 'report.pdf');
    expect(readFileSync(file('report.pdf'), 'latin1')).toMatch(
      /^%PDF[\s\S]*Situation report: cases, 21 Mar 2021/,
    );
    expect(await app.evaluate(async ({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1);
    await desktop.screenshot('report');
  });

  test('the page cannot name a path of its own', async () => {
    await expect(desktop.call('report.write', { path: file('unchosen.html') })).rejects.toThrow(
      'was not chosen',
    );
  });

  test('next week’s file becomes a report with two clicks and no dialog', async () => {
    const dialogs = (await desktop.dialogsShown()).length;
    await drop(13);
    await button('Import').click();
    await save('Update the report', 'report.html');
    expect(readFileSync(file('report.html'), 'utf8')).toMatch(/cases, 28 Mar 2021[\s\S]*Wells/);
    expect(await desktop.dialogsShown()).toHaveLength(dialogs);
    await button('Show in folder').click();
    await expect.poll(desktop.dialogsShown).toContainEqual({ showItemInFolder: file('report.html') });
    expect([desktop.errors, desktop.requests]).toEqual([[], []]);
  });
});
