import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

describeDesktop('importing documents', () => {
  let desktop: Desktop;

  beforeAll(async () => {
    desktop = await launchDesktop();
    await desktop.page.locator('html[data-ready]').waitFor();
  });
  afterAll(() => desktop?.close());

  test('a dropped table of articles is recognised, checked and imported, and leads to Topics', async () => {
    const { page } = desktop;
    const button = (name: string) => page.getByRole('button', { name, exact: true });
    async function next(title: string): Promise<void> {
      await button('Next').click();
      await page.getByRole('group', { name: new RegExp(`^Step .*${title}`) }).waitFor();
    }
    const path = join(desktop.documents, 'news.csv');
    writeFileSync(
      path,
      [
        'published,country,headline,body',
        '03/04/2020,YEM,Schools close,All schools will close from Monday until further notice.',
        '05/04/2020,Yémen,مستشفى جديد,افتتحت وزارة الصحة مستشفى جديدا في عدن هذا الأسبوع',
        ',Jodan,Border shut,The land border is shut to all travellers for two weeks.',
        '06/04/2020,Kenya,A picture,',
      ].join('\n'),
    );
    await desktop.answerDialog(join(desktop.documents, 'News.epidesk'));
    await desktop.dropFiles('body', [path]);
    await page.getByRole('region', { name: 'Chosen files' }).getByText('Holds').waitFor();
    await desktop.screenshot('import-documents-files');

    await next('Check columns');
    await button('Day first').click();
    await page.getByRole('region', { name: 'Preview' }).getByText('2020-04-03').waitFor();
    await desktop.screenshot('import-documents-columns');

    await next('Match places');
    await desktop.screenshot('import-documents-places');
    await button('It is Jordan').click();
    await button('It is Jordan').waitFor({ state: 'detached' });

    await next('Review problems');
    await page.getByText('news.csv, row 5: it has no text.').waitFor();
    await desktop.screenshot('import-documents-problems');

    await button('Import').click();
    await page.getByRole('heading', { name: 'Imported news.csv' }).waitFor();
    expect(await page.locator('.finding').innerText()).toContain('3 documents added.');
    await desktop.screenshot('import-documents-done');
    const { collections } = await desktop.call('project.summary');
    expect(collections).toMatchObject([{ name: 'news', documents: 3 }]);
    await button('Go to Topics').click();
    await page.waitForURL(/topics/);
    expect(desktop.errors).toEqual([]);
  });
});
