import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { formatDay } from '../src/domain/day.ts';
import { agreedLabels } from '../src/domain/scheme.ts';
import { WHO_SCHEME } from '../src/domain/who-measures.ts';
import { Workspace } from '../src/main/operations/index.ts';
import { readProject } from '../src/main/store/read/connection.ts';
import { readDecisions, readLabelledDocuments, readMeasures } from '../src/main/store/read/labels.ts';

const folder = mkdtempSync(join(tmpdir(), 'epidesk-labels-'));
const project = join(folder, 'labels.epidesk');
const workspace = new Workspace();
beforeAll(() => workspace.call('project.create', { path: project }));
afterAll(async () => {
  await workspace.dispose();
  rmSync(folder, { recursive: true });
});

function save(name, lines) {
  writeFileSync(join(folder, name), lines.join('\n'));
  return join(folder, name);
}
const bring = (name, lines, choices = {}) =>
  workspace.call('import.commit', { files: [save(name, lines)], choices: { kind: 'documents', ...choices } });
const collectionOf = async (name) =>
  (await workspace.call('project.summary', {})).collections.find((collection) => collection.name === name);

async function labelsOf(name) {
  const { id } = await collectionOf(name);
  const { labels, documentIds, marks } = readProject(project, (database) =>
    readLabelledDocuments(database, id),
  );
  return Array.from(documentIds, (_, row) => labels.filter((_, label) => marks[row * labels.length + label]));
}

const TEXTS = [
  'All schools close from Monday',
  'Flights are halted for a month',
  'Rain is expected this week',
];

test('the built-in scheme has 45 measures in 15 groups', () => {
  expect([WHO_SCHEME.length, WHO_SCHEME.flatMap(({ mappings }) => mappings).length]).toEqual([15, 45]);
});

test('a list keeps its names, an empty one means none, and a later file corrects it', async () => {
  const lines = (first) =>
    [first, [], undefined].map((labels, index) => JSON.stringify({ text: TEXTS[index], labels }));
  await bring('list.jsonl', lines(['SHUT; ALL', 'b']));
  expect(await labelsOf('list')).toEqual([['b', 'SHUT; ALL'], []]);
  expect((await bring('list.jsonl', lines(['b', 'SHUT; ALL']))).summary).toMatch(/^Nothing new/);
  await bring('list.jsonl', lines(['b']));
  expect(await labelsOf('list')).toEqual([['b'], []]);
  expect(await collectionOf('list')).toMatchObject({ documents: 3, labelled: 2 });
});

test('a category column is split, but not inside a name, and a blank is unlabelled', async () => {
  const cells = ['"4.1.2; Gatherings, businesses and services"', '"masks, Domestic Travel"', ''];
  await bring('kinds.csv', ['text,kind', ...TEXTS.map((text, row) => `${text},${cells[row]}`)], {
    columns: { labels: 'kind' },
  });
  expect(await labelsOf('kinds')).toEqual([
    ['Gatherings, businesses and services', 'School measures'],
    ['Domestic Travel', 'Masks'],
  ]);
});

test('marked columns are labels, which a scheme can merge but not drop', async () => {
  await bring('marks.csv', ['text,Schools,Travel', `${TEXTS[0]},x,`, `${TEXTS[1]},X,x`, `${TEXTS[2]},,`]);
  expect(await labelsOf('marks')).toEqual([['Schools'], ['Schools', 'Travel'], []]);
  await expect(
    workspace.call('labels.setScheme', { collection: 'marks', labels: [{ name: 'Schools' }] }),
  ).rejects.toThrow(/"Travel"/);
  const path = save('scheme.csv', ['name,definition,mappings', 'Any,Some measure,Schools; Travel']);
  await workspace.call('labels.importScheme', { collection: 'marks', path });
  expect(await labelsOf('marks')).toEqual([['Any'], ['Any'], []]);
});

test("a tracker's file gives groups and changes, and says that the mapping is model-made", async () => {
  const { problems } = await bring('tracker.csv', [
    'ID,COUNTRY,LOG_TYPE,MEASURE,COMMENTS,DATE_IMPLEMENTED,ENTRY_DATE',
    `1,Kenya,Phase-out measure,Schools closure,${TEXTS[0]},2020-03-16,2020-04-01`,
  ]);
  expect(problems.map(({ message }) => message).join()).toContain('model-made');
  const { id } = await collectionOf('tracker');
  const [{ labels }] = readProject(project, (database) => readDecisions(database, id));
  expect(labels).toEqual([{ name: 'School measures', change: 'lifted' }]);
});

test('interventions join known countries, skip undated rows and import once', async () => {
  const lines = [
    'country_territory_area,date_start,who_code',
    'KEN,07/03/2020,4.1.2',
    'Kenya,25/03/2020,1.4',
    'Kenya,,5.3',
  ];
  const { rows, problems } = await bring('who.csv', lines, { kind: 'interventions' });
  expect(rows).toMatchObject({ used: 2, rejected: 1 });
  expect(problems[0].message).toBe('who.csv, row 4: it has no date.');
  expect((await bring('who.csv', lines, { kind: 'interventions' })).summary).toMatch(/^Nothing new/);
  const { labels, days, labelIndices } = readProject(project, readMeasures);
  expect(Array.from(days, (day, index) => `${formatDay(day)} ${labels[labelIndices[index]]}`)).toEqual([
    '2020-03-07 School measures',
    '2020-03-25 Masks',
  ]);
  expect(await workspace.call('project.summary', {})).toMatchObject({
    measures: 2,
    places: [{ name: 'Kenya' }],
  });
});

test('a settlement outranks the majority of latest decisions', () => {
  const by = (annotator, outcome, ...names) => ({
    annotator,
    outcome,
    labels: names.map((name) => ({ name })),
  });
  const votes = [
    by('A', 'labelled', 'z'),
    by('A', 'labelled', 'x'),
    by('B', 'labelled', 'x', 'z'),
    by('C', 'labelled'),
  ];
  expect(agreedLabels(votes)).toEqual(['x']);
  expect(agreedLabels([by('D', 'settled', 'y'), ...votes])).toEqual(['y']);
  expect(agreedLabels([by('A', 'labelled', 'x'), by('A', 'withdrawn')])).toBeUndefined();
});

test('the sample has labels and measures, and its scheme comes back from CSV unchanged', async () => {
  const sample = await workspace.call('project.createSample', { path: join(folder, 'sample.epidesk') });
  expect(sample.collections[0].labelled).toBeCloseTo(400, -2);
  expect(sample.measures).toBeGreaterThan(300);
  const path = save('who-scheme.csv', [await workspace.call('labels.schemeCsv', {})]);
  expect(await workspace.call('labels.importScheme', { path })).toEqual(WHO_SCHEME);
});
