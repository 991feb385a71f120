import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dayOf, formatDay } from '../src/domain/day.ts';
import type { ImportChoices } from '../src/domain/ingest.ts';
import { csvText } from '../src/formats/exports/csv.ts';
import { randomNormal, seededRandom } from '../src/methods/numerics/random.ts';
import { simulateNews } from '../src/methods/simulation/news.ts';

const PLACES = Array.from({ length: 1000 }, (_, place) => `District ${place + 1}`);
const WEEKS = Array.from({ length: 522 }, (_, week) => dayOf(2015, 1, 4) + 7 * week);
const DOCUMENTS = 1_000_000;
const LABELLED_ONE_IN = 50;

export interface Source {
  files: string[];
  choices: ImportChoices;
}

/** Simulated seasonal counts of 1,000 places over ten years, and news and measures of 42 of them in the last year. */
export function writeLargeSources(folder: string): Source[] {
  const random = seededRandom(1, 'large project');
  const rows = PLACES.flatMap((place) => {
    const [size, phase] = [20 + 200 * random(), random()];
    return WEEKS.map((day, week) => {
      const season = Math.sin((2 * Math.PI * week) / 52 + phase);
      const cases = Math.round(size * Math.exp(season + 0.2 * randomNormal(random)));
      return [formatDay(day), place, cases, Math.round(0.04 * cases * random())];
    });
  });
  const [counts, news, interventions] = ['large.csv', 'large.jsonl', 'measures.csv'].map((name) =>
    join(folder, name),
  );
  writeFileSync(counts, csvText([['date', 'district', 'cases', 'deaths'], ...rows]));
  const articles = simulateNews({
    documents: DOCUMENTS,
    places: PLACES.slice(0, 42),
    weeks: WEEKS.slice(-52),
    seed: 1,
  });
  const changes = new Set<string>();
  let [lines, count]: [string[], number] = [[], 0];
  for (const { givenId, day, place, text, measures } of articles) {
    const labels = count % LABELLED_ONE_IN === 0 ? measures : undefined;
    for (const measure of labels ?? []) changes.add(csvText([[place, formatDay(day), measure]]));
    lines.push(`${JSON.stringify({ id: givenId, date: formatDay(day), place, text, labels })}\n`);
    if (++count % 10_000 > 0) continue;
    appendFileSync(news, lines.join(''));
    lines = [];
  }
  writeFileSync(interventions, ['place,date,measure\n', ...changes].join(''));
  return [
    { files: [counts], choices: { kind: 'counts', counts: 'new', dated: 'end' } },
    { files: [news], choices: { kind: 'documents' } },
    { files: [interventions], choices: { kind: 'interventions' } },
  ];
}
