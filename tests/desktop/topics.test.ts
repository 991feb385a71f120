import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

const SUBJECTS = [
  'school teacher pupil exam lesson classroom',
  'border flight airport passport tourist airline',
  'hospital nurse ward patient surgeon ambulance',
];

/** Simulated articles, each on one subject, and one in Arabic with markup. */
function articles(): string {
  const rows = Array.from({ length: 300 }, (_, index) => {
    const words = SUBJECTS[index % 3].split(' ');
    const text = Array.from(
      { length: 30 },
      (_, at) => words[Math.floor(Math.abs(Math.sin(index * 31 + at) * 1e4)) % 6],
    );
    return {
      date: `2020-04-${10 + (index % 20)}`,
      country: index % 2 ? 'Kenya' : 'Yemen',
      text: text.join(' '),
    };
  });
  rows.push({
    date: '2020-04-12',
    country: 'Yemen',
    text: 'افتتحت وزارة الصحة مستشفى جديدا في عدن <b>اليوم</b>',
  });
  return rows.map((row) => JSON.stringify(row)).join('\n');
}

describeDesktop('documents and topics', () => {
  let desktop: Desktop;
  beforeAll(async () => {
    desktop = await launchDesktop();
    await desktop.page.locator('html[data-ready]').waitFor();
  });
  afterAll(() => desktop?.close());

  test('articles are searched, and their topics are learnt, labelled by keyboard and exported', async () => {
    const { page } = desktop;
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const open = (name: string) => page.getByRole('link', { name, exact: true }).click();
    const path = join(desktop.documents, 'news.jsonl');
    writeFileSync(path, articles());
    await desktop.answerDialog(join(desktop.documents, 'News.epidesk'));
    await desktop.dropFiles('body', [path]);
    await page.getByText('Holds').first().waitFor();
    for (const step of [2, 3, 4]) {
      await press('Next');
      await page.getByRole('group', { name: new RegExp(`^Step ${step}`) }).waitFor();
    }
    await press('Import');
    await page.getByRole('heading', { name: 'Imported news.jsonl' }).waitFor();

    await open('Overview');
    await press('Search them');
    await page.getByLabel('Words to find').fill('مستشفى');
    await press('Search');
    await page.getByText('1 document found', { exact: true }).waitFor();
    expect(await page.locator('article p:dir(rtl)').innerText()).toContain('<b>اليوم</b>');
    expect(await page.locator('mark').innerText()).toBe('مستشفى');
    await desktop.screenshot('topics-documents');

    await open('Topics');
    await page.getByText('Settings for experts').click();
    await page.getByRole('textbox', { name: 'Number of topics' }).fill('3');
    await page.keyboard.press('Tab');
    await press('Find 3 topics');
    await page.getByText('The largest is').waitFor();
    await desktop.idle();
    await press('Label topics');
    await page.locator('input[aria-label="Name"]:focus').waitFor();
    await page.keyboard.type('First');
    await page.keyboard.press('Tab');
    await page.keyboard.type('Services');
    await page.locator('mark').first().waitFor();
    await desktop.screenshot('topics-wizard');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Label topic 2 of 3' }).waitFor();
    await open('Close');
    await page.getByRole('heading', { name: 'Services' }).waitFor();
    await page.getByRole('link', { name: '1. First' }).waitFor();
    await desktop.screenshot('topics-themes');

    await page.getByText('As a chart').click();
    const numbers = await desktop.saveAs('themes.csv', async () => {
      await press('Save chart: Topics by theme');
      await page.getByText('Numbers (CSV)').click();
    });
    expect(readFileSync(numbers, 'utf8')).toContain('1,First,Services,0,');

    await press('Dark colours');
    await page.getByText('Over time').click();
    await desktop.answerDialog(join(desktop.documents, 'news.epitopics'));
    await press('Export model…');
    await page.getByText('Saved to').waitFor();
    await desktop.screenshot('topics-time');
    expect(desktop.errors).toEqual([]);
  });

  test('training is stopped, kept and resumed', async () => {
    const { page } = desktop;
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    await page.getByText('Settings for experts').click();
    await page.getByRole('combobox', { name: 'Preset' }).press('Enter');
    await page.getByText("The paper's sizes").click();
    await page.getByRole('textbox', { name: 'Number of topics' }).fill('3');
    await page.keyboard.press('Tab');
    const progress = [];
    for (const button of ['Find 3 topics', 'Resume training']) {
      await desktop.whileHolding('topicTraining.train', async () => {
        await press(button);
        await page.getByRole('region', { name: 'Training under way' }).getByText('Training with').waitFor();
        await press('Stop and keep');
      });
      await desktop.idle();
      await page.getByText('Training stopped at').waitFor();
      const models = await desktop.call('topics.list');
      expect(models).toMatchObject([{ id: 2, finished: false }, { id: 1 }]);
      progress.push(models[0].progress);
    }
    expect(progress[1]).toBeGreaterThanOrEqual(progress[0]);
    expect(desktop.errors).toEqual([]);
  });
});
