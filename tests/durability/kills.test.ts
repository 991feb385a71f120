import { copyFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from '../../src/main/operations/index.ts';
import { seededRandom } from '../../src/methods/numerics/random.ts';
import { scratchFolder } from '../support/scratch.ts';
import { countsCsv, damageIn, newsLines, rowCounts, runAndKill } from './support.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
const call = workspace.call.bind(workspace);
const base = scratch('base.epidesk');
const returned = ['A', 'B'].map((name) => scratch(`${name}.epibatch`));
afterAll(() => workspace.dispose());

const importOf = (name, content, choices) => ['import.commit', { files: [scratch(name, content)], choices }];
const decision = (documentId, annotator = 'A') => ({
  annotator,
  documentId,
  outcome: 'labelled',
  labels: [{ name: 'Masks' }],
});

beforeAll(async () => {
  // Two people label articles that the project has never seen, so that a merge brings articles, a scheme and decisions.
  for (const [seed, path] of [...returned, undefined].entries()) {
    await call('import.commit', {
      files: [scratch('news.jsonl', newsLines(path ? 10 : 120, seed))],
      choices: { kind: 'documents' },
      create: path ? `${path}.epidesk` : base,
    });
    await call('labels.setScheme', { labels: [{ name: 'Masks' }] });
    if (!path) break;
    for (const id of [1, 2, 3, 4, 5]) await call('labelling.decide', decision(id, 'AB'[seed]));
    await call('teams.sendBack', { path });
  }
  await call('project.close', {});
});

const SCENARIOS = [
  {
    name: 'imports of counts',
    kills: 20,
    steps: () => [importOf('counts.csv', countsCsv(30, 20), { kind: 'counts', counts: 'new', dated: 'end' })],
  },
  {
    name: 'imports of documents',
    kills: 20,
    steps: () => [importOf('more.jsonl', newsLines(60, 9), { kind: 'documents', name: 'news' })],
  },
  {
    name: 'labelling',
    kills: 30,
    steps: () => Array.from({ length: 12 }, (_, at) => ['labelling.decide', decision(at + 1)]),
  },
  { name: 'merges', kills: 20, steps: () => returned.map((file) => ['teams.merge', { files: [file] }]) },
  { name: 'training', kills: 10, steps: () => [['topics.train', { topics: 2 }]] },
];

function copyOfBase(name: string): string {
  copyFileSync(base, scratch(`${name}.epidesk`));
  return scratch(`${name}.epidesk`);
}

async function contents(project: string) {
  const { topicModels } = await call('project.summary', {});
  const topics = [];
  for (const { id } of topicModels)
    topics.push((await call('topics.view', { modelId: id })).topics.map(({ probable }) => probable));
  return { ...rowCounts(project), topics };
}

test.each(SCENARIOS)(
  '$kills kills during $name lose nothing that was confirmed and leave nothing half done',
  async ({ name, kills, steps: makeSteps }) => {
    const steps = makeSteps();
    const undisturbed = copyOfBase(name);
    await call('project.open', { path: undisturbed });
    const states = [await contents(undisturbed)];
    for (const step of steps) {
      await call(...step);
      states.push(await contents(undisturbed));
      expect(states.at(-1)).not.toEqual(states.at(-2));
    }
    let whole = (await runAndKill({ project: copyOfBase(`${name} timed`), steps })).at(-1);

    const random = seededRandom(1, name);
    let resumed = 0;
    for (let kill = 0, run = 0; kill < kills; kill++) {
      const project = copyOfBase(`${name} ${run++}`);
      // One moment in each equal stretch. Statements reach into transactions; the clock also reaches commits and workers.
      const share = (kill + random()) / kills;
      const moment =
        kill % 3 === 1
          ? { after: share * whole.milliseconds }
          : { dieAt: Math.ceil(share * whole.statements) };
      const lines = await runAndKill({ project, steps, ...moment });
      const where = `${name}: ${JSON.stringify(moment)}`;
      expect(
        lines.filter(({ failed }) => failed),
        where,
      ).toEqual([]);
      // Checkpoints go by the clock, so a quicker run has fewer statements, and can end before its kill.
      if (moment.dieAt && lines.length === steps.length) {
        whole = lines.at(-1);
        kill--;
        continue;
      }

      await call('project.open', { path: project });
      expect(damageIn(project), where).toEqual([]);
      const [before, after = before] = states.slice(lines.length);
      const found = await contents(project);
      const [job, ...others] = await call('jobs.unfinished', {});
      // A model's checkpoint is a whole state of its own.
      if (!(name === 'training' && job)) expect([before, after], where).toContainEqual(found);
      if (name.startsWith('imports') && !isDeepStrictEqual(found, before)) expect(job, where).toBeUndefined();
      expect(others).toEqual([]);
      if (!job) continue;
      await call('jobs.resume', { id: job.id, readFiles: true });
      expect(await contents(project), where).toEqual(after);
      expect(await call('jobs.unfinished', {})).toEqual([]);
      resumed++;
    }
    if (name !== 'labelling') expect(resumed).toBeGreaterThanOrEqual(kills / 2);
  },
  600_000,
);
