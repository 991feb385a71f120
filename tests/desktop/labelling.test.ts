import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Workspace } from '../../src/main/operations/index.ts';
import { scratchFolder } from '../support/scratch.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

const scratch = scratchFolder();
const SUBJECTS = [
  'school teacher pupil exam lesson classroom',
  'border flight airport passport tourist airline',
];

/** Simulated articles, of which the first 30 are labelled. */
async function makeProject(): Promise<string> {
  const lines = Array.from({ length: 60 }, (_, index) => {
    const words = SUBJECTS[index % 2].split(' ');
    const text = Array.from(
      { length: 60 },
      (_, at) => words[Math.floor(Math.abs(Math.sin(index * 97 + at) * 1e4)) % 6],
    );
    return JSON.stringify({ date: '2020-04-10', country: 'Kenya', text: `<b>News</b> ${text.join(' ')}` });
  });
  const workspace = new Workspace();
  const create = scratch('news.epidesk');
  const files = [scratch('news.jsonl', lines.join('\n'))];
  await workspace.call('import.commit', { files, choices: { kind: 'documents' }, create });
  const scheme = await workspace.call('labels.scheme', {});
  for (let index = 0; index < 30; index++) {
    const labels = [{ name: scheme[index % 2].name }];
    await workspace.call('labelling.decide', {
      annotator: 'B',
      documentId: index + 1,
      outcome: 'labelled',
      labels,
    });
  }
  await workspace.dispose();
  return create;
}

describeDesktop('labelling', () => {
  let desktop: Desktop;
  afterAll(() => desktop?.close());

  test('articles are labelled, skipped, undone and revised by keyboard, and exported', async () => {
    desktop = await launchDesktop({ project: await makeProject() });
    const { page } = desktop;
    const article = page.getByLabel('Article', { exact: true });
    const keys = async (...names: string[]) => {
      for (const name of names) await page.keyboard.press(name);
    };
    const moveOn = async (status: string, ...names: string[]) => {
      const before = await article.textContent();
      await keys(...names);
      await page.getByText(status).waitFor();
      await expect.poll(() => article.textContent()).not.toBe(before);
      await desktop.idle();
    };
    await page.getByRole('link', { name: 'Labelling', exact: true }).click();
    await page.getByLabel('Your name').fill('A');
    await keys('Enter');
    await page.getByText('<b>News</b>').waitFor();
    await page.getByRole('link', { name: 'Team', exact: true }).click();
    await desktop.idle();
    await page.getByRole('link', { name: 'Articles', exact: true }).click();
    await page.getByText('<b>News</b>').waitFor();
    await page
      .getByText(/suggested \d/)
      .first()
      .waitFor();
    await keys('1', '3', 'c', '/');
    await page.keyboard.type('unsure');
    await keys('Enter');
    await desktop.screenshot('labelling');
    await moveOn('labelled 1 and skipped 0', 'Enter');
    await keys('b');
    expect(await page.getByText(/suggested/).count()).toBe(0);
    await moveOn('labelled 1 and skipped 1', 's');
    await moveOn('labelled 2 and skipped 1', 'n');
    await moveOn('labelled 1 and skipped 1', 'u');
    await keys('h');
    await page.getByRole('cell', { name: 'unsure' }).waitFor();
    await desktop.screenshot('labelling-history');
    await keys('Enter');
    await page.getByText('<b>News</b>').and(article).waitFor();
    await moveOn('labelled 2 and skipped 0', 'n');

    const path = join(desktop.documents, 'decisions.csv');
    await desktop.answerDialog(path);
    await page.getByRole('button', { name: 'Export…' }).click();
    await page.getByText('Saved to').waitFor();
    const own = readFileSync(path, 'utf8')
      .split('\n')
      .filter((line) => line.includes(',A,'));
    expect(own.map((line) => line.split(',').slice(-2).join())).toEqual([',unsure', 'new,unsure', ',']);
    expect(desktop.errors).toEqual([]);
  });
});
