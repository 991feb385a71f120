import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { missingForWindow } from '../scripts/virtual-display.ts';
import { launchDesktop, type Desktop } from '../tests/desktop/harness.ts';
import { writeLargeSources, type Source } from './scale-data.ts';
import { Meter } from './screens-meter.ts';
import type { Bench } from './timing.ts';

/** Chromium gives freed memory back to the system only every so often. */
const IDLE_SECONDS = [15, 60];
const ROUTES = [
  ...['/data', '/data/reports', '/data/values', '/data/places', '/data/documents'],
  ...['/forecasts', '/forecasts?view=decisions', '/forecasts/compare', '/forecasts/record', '/index'],
  ...['/topics', '/labelling', '/interventions', '/report', '/'],
];

/** The page may name only files that were chosen in a dialog. */
async function choose({ answerDialog, page }: Desktop, path: string, dialog: string): Promise<string> {
  await answerDialog(path);
  await page.evaluate(`epidesk.${dialog}`);
  return path;
}

async function timeOperations(meter: Meter): Promise<void> {
  await meter.operation('forecast.run', {});
  await meter.operation('index.run', {});
  await meter.operation('backtest.run', { models: ['auto'] });
  await meter.cancel('index.run', { view: 'as-known' }, 1);
  await meter.cancel('backtest.run', { models: ['calm'] }, 1);
}

async function timeDocuments(meter: Meter): Promise<void> {
  await meter.operation('documents.search', { query: 'school' });
  const [{ id: documentId }] = await meter.call('labelling.next', {});
  await meter.operation('labelling.decide', {
    annotator: 'Bench',
    documentId,
    outcome: 'labelled',
    labels: [],
  });
  await meter.cancel('topics.train', { seed: 2, topics: 50 }, 1);
  await meter.operation('topics.train', {});
  await meter.operation('interventions.run', {});
}

/** Without sources, the project is the sample. */
async function timeProject({ scratch }: Bench, title: string, sources?: Source[]): Promise<void> {
  const desktop = await launchDesktop({ animated: true });
  try {
    const meter = new Meter(desktop);
    await meter.start(title);
    const save = "chooseSavePath({ name: 'bench', extension: 'epidesk' })";
    const path = await choose(desktop, join(scratch, `${title}.epidesk`), save);
    if (!sources) await meter.operation('project.createSample', { path });
    for (const [index, source] of (sources ?? []).entries()) {
      await choose(desktop, source.files[0], "chooseFiles('data')");
      const input = { ...source, create: index === 0 ? path : undefined };
      await meter.operation('import.commit', input, `import.commit, ${source.choices.kind}`);
    }
    await timeOperations(meter);
    if (sources?.some(({ choices }) => choices.kind === 'documents') ?? true) await timeDocuments(meter);
    const saveReport = "chooseSavePath({ name: 'report', extension: 'html' })";
    await meter.operation('report.write', { path: await choose(desktop, `${path}.html`, saveReport) });
    await meter.call('project.close', {});
    await meter.settled();
    await meter.row('project.open, until Overview is drawn', async () => {
      const start = Date.now();
      await meter.call('project.open', { path });
      return (await meter.settled()) - start;
    });
    await meter.memory('Memory after the jobs');
    for (const visit of ['first', 'second'])
      for (const route of ROUTES) await meter.screen(route, `Screen ${route}, ${visit} visit`);
    for (const [at, seconds] of IDLE_SECONDS.entries()) {
      await pause(1000 * (seconds - (IDLE_SECONDS[at - 1] ?? 0)));
      await meter.memory(`Memory after ${seconds} s idle`);
    }
  } finally {
    await desktop.close();
  }
}

function inWindow(time: (bench: Bench) => Promise<void>) {
  return async (bench: Bench) => {
    const missing = missingForWindow();
    if (missing) console.log(`The screens were not timed. ${missing}`);
    else await time(bench);
  };
}

export const benchSampleScreens = inWindow((bench) => timeProject(bench, 'Simulated sample'));

export const benchYemenScreens = inWindow(async (bench) => {
  const { data } = bench;
  if (!data) return;
  await timeProject(bench, 'Yemen', [
    { files: [join(data, 'yemen', 'cholera.csv')], choices: { kind: 'counts' } },
    { files: [join(data, 'yemen', 'population.csv')], choices: { kind: 'population' } },
  ]);
});

export const benchLargeScreens = inWindow((bench) =>
  timeProject(bench, 'Simulated large project', writeLargeSources(bench.scratch)),
);
