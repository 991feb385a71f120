import { dayOf, formatDay } from '../../src/domain/day.ts';
import { Workspace } from '../../src/main/operations/index.ts';

/** A name that is at once a spreadsheet formula, HTML, a template and ECharts' rich text. */
export const marked = (name: string) => `=1+1 <u id=mark>${name}</u>"'&amp;{a|b}{c}{{1}}`;
const fileName = (name: string) =>
  `=1+1 &amp;{c} ${process.platform === 'win32' ? '' : '<u id=mark>'}${name}`;

const PLACES = ['North', 'Centre', 'South'].map(marked);
const SUBJECTS = [
  'school teacher pupil exam lesson classroom',
  'border flight airport passport tourist airline',
];
export const csv = (rows: unknown[][]) =>
  rows.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join()).join('\n');
const dateOf = (week: number) => formatDay(dayOf(2021, 1, 3) + 7 * week);

function counts(): string {
  const rows = PLACES.flatMap((place, at) =>
    Array.from({ length: 30 }, (_, week) => [
      dateOf(week),
      place,
      marked(`C${at}`),
      10_000,
      20 + at + ((week * 7) % 11),
      1 + ((week + at) % 4),
    ]),
  );
  return csv([['date', 'district', 'pcode', 'population', marked('cases'), marked('deaths')], ...rows]);
}

function boundaries(): string {
  const features = PLACES.map((name, at) => ({
    type: 'Feature',
    properties: { name },
    geometry: {
      type: 'Polygon',
      coordinates: [[0, 1, 1, 0, 0].map((east, corner) => [at + east, corner % 4 < 2 ? 0 : 1])],
    },
  }));
  return JSON.stringify({ type: 'FeatureCollection', features });
}

function articles(): string {
  const rows = Array.from({ length: 180 }, (_, index) => {
    const words = SUBJECTS[index % 2]
      .split(' ')
      .flatMap((word) => [...'aioux'].map((ending) => word + ending));
    const text = Array.from(
      { length: 40 },
      (_, at) => words[Math.floor(Math.abs(Math.sin(index * 97 + at) * 1e4)) % words.length],
    );
    return [
      marked(`n${index}`),
      dateOf(Math.floor(index / 6)),
      PLACES[index % 3],
      `${marked('News')} ${text.join(' ')}`,
    ];
  });
  return csv([['id', 'date', 'country', 'text'], ...rows]);
}

/** A simulated project with a result of every kind, in which each text that a user supplies is `marked`. */
export async function makeMarkupProject(scratch: (name: string, content?: string) => string) {
  const workspace = new Workspace();
  const path = scratch(fileName('project.epidesk'));
  const bring = (name: string, content: string, choices: any, create?: string) =>
    workspace.call('import.commit', { files: [scratch(fileName(name), content)], choices, create });
  const columns = Object.fromEntries(['cases', 'deaths'].map((name) => [marked(name), marked(name)]));
  await bring('counts.csv', counts(), { kind: 'counts', counts: 'new', columns }, path);
  await bring('map.geojson', boundaries(), { kind: 'boundaries' });
  await bring('news.csv', articles(), { kind: 'documents', name: marked('Press') });
  const signal = (await workspace.call('project.summary', {}))!.signals[0].name;
  await workspace.call('corrections.add', {
    signal,
    placeId: 1,
    day: dayOf(2021, 1, 10),
    value: 5,
    note: marked('Recount'),
  });

  const labels = ['Schools', 'Borders'].map((name) => ({
    name: marked(name),
    definition: marked('A rule'),
    mappings: [marked(`Old ${name}`)],
  }));
  await workspace.call('labels.setScheme', { labels });
  for (let index = 0; index < 60; index++)
    await workspace.call('labelling.decide', {
      annotator: marked(index < 50 ? 'A' : 'B'),
      documentId: (index % 50) + 1,
      outcome: 'labelled',
      labels: [{ name: labels[index === 59 ? 0 : index % 2].name }],
      note: marked('Unsure'),
    });
  await workspace.call('topics.train', {});
  for (const topic of [1, 2, 3])
    await workspace.call('topics.name', {
      modelId: 1,
      topic,
      name: marked(`T${topic}`),
      theme: marked('Theme'),
    });
  await workspace.call('classify.run', { train: marked('Press'), on: marked('Press') });
  await workspace.call('interventions.run', {});
  await workspace.call('backtest.run', { signal, models: ['flat'], horizons: 2 });
  await workspace.call('forecast.run', { signal, model: 'calm', horizons: 2 });
  await workspace.call('index.run', { inputs: [{ signal }] });
  await workspace.call('report.choose', { comments: { findings: marked('Comment') } });
  return { workspace, path, signal, countsFile: scratch(fileName('counts.csv')) };
}
