// Writes tests/fixtures/format-N.epidesk.gz for the current format: a small simulated project with something of every kind.
// Run once for each format: node --import ./tests/support/from-source.ts scripts/make-fixture.ts
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { dayOf, formatDay } from '../src/domain/day.ts';
import type { ImportChoices } from '../src/domain/ingest.ts';
import { Workspace } from '../src/main/operations/index.ts';
import { markSimulated } from '../src/main/store/changes.ts';
import { MIGRATIONS } from '../src/main/store/migrations.ts';
import { Store } from '../src/main/store/store.ts';
import { beginJob } from '../src/main/store/unfinished-jobs.ts';
import { seededRandom } from '../src/methods/numerics/random.ts';

const PLACES = ['North', 'Centre', 'South'];
const LABELS = ['Schools', 'Borders'];
const SUBJECTS = [
  'school teacher pupil exam lesson classroom',
  'border flight airport passport tourist airline',
];

const folder = mkdtempSync(join(tmpdir(), 'epidesk-fixture-'));
const path = join(folder, 'project.epidesk');
const workspace = new Workspace();
const call = workspace.call.bind(workspace);
const random = seededRandom(1);
const weekEnd = (week: number) => dayOf(2021, 1, 2) + 7 * week;
const csv = (header: string, rows: unknown[][]) => [header, ...rows].join('\n');
// Topics are named under the name of the account.

function bring(name: string, content: string, choices: ImportChoices) {
  writeFileSync(join(folder, name), content);
  return call('import.commit', { files: [join(folder, name)], choices });
}

async function addCounts() {
  const rows = PLACES.flatMap((place) =>
    Array.from({ length: 40 }, (_, week) => [
      formatDay(weekEnd(week)),
      place,
      10_000,
      20 + week + Math.floor(10 * random()),
      1 + (week % 4),
    ]),
  );
  await bring('counts.csv', csv('date,district,population,cases,deaths', rows), {
    kind: 'counts',
    counts: 'new',
    dated: 'end',
  });
  const features = PLACES.map((name, at) => ({
    type: 'Feature',
    properties: { name, region: 'Province' },
    geometry: {
      type: 'Polygon',
      coordinates: [[0, 1, 1, 0, 0].map((east, corner) => [at + east, corner % 4 < 2 ? 0 : 1])],
    },
  }));
  await bring('map.geojson', JSON.stringify({ type: 'FeatureCollection', features }), {
    kind: 'boundaries',
    columns: { parent: 'region' },
  });
  const totals = Array.from({ length: 40 }, (_, week) => [
    formatDay(weekEnd(week)),
    'N. District',
    week === 20 ? 90_000 : 100 * (week + 1),
  ]);
  await bring('totals.csv', csv('date,district,tests', totals), {
    kind: 'counts',
    counts: 'cumulative',
    dated: 'end',
    columns: { tests: 'tests' },
    aliases: { 'N. District': 'North' },
  });
  const { repairs } = await call('series.overview', { signal: 'tests' });
  await call('repairs.switch', { signal: 'tests', key: repairs[0].key, applied: false });
  await call('corrections.add', { signal: 'cases', placeId: 1, day: weekEnd(1), value: 5, note: 'Recount' });
  await call('places.setNeighbours', { placeId: 1, neighbours: [2, 3] });
}

async function addNews() {
  const articles = Array.from({ length: 180 }, (_, index) => {
    const words = SUBJECTS[index % 2]
      .split(' ')
      .flatMap((word) => [...'aioux'].map((ending) => word + ending));
    const text = Array.from({ length: 40 }, () => words[Math.floor(random() * words.length)]).join(' ');
    return [`n${index}`, formatDay(weekEnd(Math.floor(index / 6))), PLACES[index % 3], text];
  });
  await bring('news.csv', csv('id,date,country,text', articles), { kind: 'documents' });
  await call('labels.setScheme', { labels: LABELS.map((name) => ({ name })) });
  for (let index = 0; index < 40; index++) {
    const labels = [{ name: LABELS[index % 2] }];
    await call('labelling.decide', {
      annotator: index < 30 ? 'A' : 'B',
      documentId: (index % 30) + 1,
      outcome: 'labelled',
      labels,
    });
  }
  await call('labelling.next', { annotator: 'A', fresh: true });
  await call('teams.handOut', { annotators: ['C'], size: 5, path: join(folder, 'batches') });
  const measures = articles
    .filter((_, index) => index % 7 === 0)
    .map(([, date, place], at) => [date, place, LABELS[at % 2]]);
  await bring('measures.csv', csv('date,district,measure', measures), { kind: 'interventions' });
}

async function addResults() {
  const { modelId } = await call('topics.train', { topics: 2 });
  await call('topics.name', { modelId, topic: 1, name: 'First topic', annotator: 'A' });
  await call('topics.sweep', { candidates: [2, 3] });
  await call('classify.run', {});
  await call('interventions.run', {});
  await call('backtest.run', { models: ['trend'], horizons: 2, from: weekEnd(30), to: weekEnd(33) });
  await call('forecast.run', { model: 'calm', horizons: 2 });
  await call('forecast.run', { horizons: 2 });
  await call('index.run', {});
  await call('decisions.set', { threshold: { step: 'week', value: 60, rate: false } });
  await call('report.choose', { comments: { findings: 'All of this is simulated.' } });
}

try {
  await call('project.create', { path });
  await addCounts();
  await addNews();
  await addResults();
  await call('project.close', {});
  const store = new Store(path);
  markSimulated(store.database);
  beginJob(store.database, 'index.run', '{}', false);
  store.database.exec('VACUUM');
  store.close();
  // A released format's fixture is never made again.
  writeFileSync(`tests/fixtures/format-${MIGRATIONS.length}.epidesk.gz`, gzipSync(readFileSync(path)), {
    flag: 'wx',
  });
} finally {
  await workspace.dispose();
  rmSync(folder, { recursive: true });
}
