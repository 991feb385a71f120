import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packBatch, readBatch } from '../../src/formats/batch.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

const TEXTS = [
  'Schools close on Monday across the north',
  'Masks are now required on every bus',
  'Pupils must cover their faces in class',
];
const labels = ['Masks', 'Schools'].map((name) => ({
  name,
  definition: `A rule on ${name.toLowerCase()}.`,
  mappings: [],
}));

function batch(annotator: string | null, decisions: (index: number) => any[]) {
  const documents = TEXTS.map((text, index) => ({
    givenId: `n${index}`,
    text,
    day: 18350,
    place: 'Kenya',
    decisions: decisions(index),
  }));
  return packBatch({
    collection: 'Simulated news',
    annotator,
    scheme: { labels, issuedAt: null },
    documents,
    topicNames: [],
  });
}

describeDesktop('teams', () => {
  let desktop: Desktop;
  beforeAll(async () => {
    desktop = await launchDesktop();
    await desktop.page.locator('html[data-ready]').waitFor();
  });
  afterAll(() => desktop?.close());

  test('a dropped batch is labelled, sent back, shared out, merged and settled', async () => {
    const { page, documents } = desktop;
    const [given, back, other] = ['given', 'back', 'other'].map((name) =>
      join(documents, `${name}.epibatch`),
    );
    const press = (name: string | RegExp) => page.getByRole('button', { name }).click();
    writeFileSync(
      given,
      batch('Annotator A', () => []),
    );
    writeFileSync(
      other,
      batch(null, (index) => [
        {
          key: `b${index}`,
          annotator: 'Annotator B',
          madeAt: '2020-04-01T00:00:00Z',
          outcome: 'labelled',
          labels: [{ name: 'Schools' }],
          note: 'Not sure',
        },
      ]),
    );
    await desktop.screenshot('teams-welcome');
    await desktop.answerDialog(join(documents, 'work.epidesk'));
    await desktop.dropFiles('main', [given]);
    await page.getByRole('article').getByText(/\w+/).waitFor();
    const first = await page.getByRole('article').innerText();
    await desktop.idle();
    await press(/^None/);
    await page.getByRole('article').filter({ hasNotText: first }).waitFor();

    await page.getByRole('link', { name: 'Team' }).click();
    await desktop.answerDialog(back);
    await press('Save labels to send back…');
    await page.getByText('Saved to').waitFor();
    expect((await readBatch(back)).documents).toMatchObject([
      { text: first, decisions: [{ annotator: 'Annotator A', labels: [] }] },
    ]);

    await page.getByRole('textbox', { name: 'Annotators' }).fill('C, D');
    await desktop.answerDialog(documents);
    await press('Save batches…');
    await page.getByText('Saved 2 files').waitFor();

    await desktop.answerDialog(other, back);
    await press('Merge files…');
    await page.getByText('1 article to settle').waitFor();
    await desktop.screenshot('teams-agreement');
    await press('Start settling');
    await page.getByRole('article').getByText(/\w+/).waitFor();
    await desktop.idle();
    await page.getByRole('button', { name: /^None/ }).scrollIntoViewIfNeeded();
    await desktop.screenshot('teams-settling');
    await press(/^None/);
    await page.getByText('No disagreement is left').waitFor();
    expect(desktop.errors).toEqual([]);
  });
});
