import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatDay, type Day } from '../domain/day.ts';
import { DEFAULT_SEED } from '../domain/forecast.ts';
import type { ImportChoices } from '../domain/ingest.ts';
import { BATCH_EXTENSION } from '../domain/teams.ts';
import { WHO_SCHEME } from '../domain/who-measures.ts';
import { packBatch } from '../formats/batch.ts';
import { csvText } from '../formats/exports/csv.ts';
import { simulateVotes } from '../methods/simulation/annotators.ts';
import { DISTRICTS, simulateBoundary } from '../methods/simulation/districts.ts';
import { simulateOutbreakNews, type SimulatedArticle } from '../methods/simulation/news.ts';
import { simulateOutbreak, type SimulatedWeek } from '../methods/simulation/outbreak.ts';
import { simulateTracker } from '../methods/simulation/tracker.ts';

interface SampleFile {
  name: string;
  content: string | Uint8Array;
}
type SampleImport = SampleFile & { choices: ImportChoices };

const CODES = new Map<string, string>(DISTRICTS.map(([name], index) => [name, `SIM${101 + index}`]));
const COLLECTION = 'Simulated news';

/** The counts arrive in issues. Eight forecasts between them are the fewest that a track record judges. */
const ISSUES = 9;
const DAYS_BETWEEN_ISSUES = 28;

/** Spreads articles over 0 to 1 by the golden ratio, so that no district's turn falls in step with a choice. */
const lotOf = (index: number) => (index * 0.618034) % 1;
const comesLabelled = (index: number) => lotOf(index) < 0.1;
/** Mostly articles that report a measure, so that each label is used often enough to judge. */
const goesToTeam = ({ measures }: SimulatedArticle, index: number) =>
  lotOf(index) > (measures.length > 0 ? 0.65 : 0.97);

/** Three faults of real reporting, so that the Data screen has a gap, a repair and a correction to show. */
function misreport(weeks: SimulatedWeek[]) {
  const lastDay = weeks.at(-1)!.weekEnd;
  const weekOf = (name: string, weeksAgo: number) =>
    weeks.find(({ district, weekEnd }) => district === name && weekEnd === lastDay - 7 * weeksAgo)!;
  const [missing, negative, slip] = [weekOf('East Hills', 40), weekOf('Lakeside', 22), weekOf('Central', 36)];
  const misreported = new Map([
    [negative, -12],
    [slip, 10 * slip.cases],
  ]);
  return {
    reported: weeks
      .filter((week) => week !== missing)
      .map((week) => ({ ...week, cases: misreported.get(week) ?? week.cases })),
    correction: { place: slip.district, day: slip.weekEnd, value: slip.cases },
  };
}

function weeklyTable(
  weeks: SimulatedWeek[],
  headers: string[],
  cellsOf: (week: SimulatedWeek) => (string | number)[],
): string {
  return csvText([
    ['date', 'district', ...headers],
    ...weeks.map((week) => [formatDay(week.weekEnd), week.district, ...cellsOf(week)]),
  ]);
}

/** Oldest first. The first holds the history so far, and each later one the weeks since. */
function countIssues(reported: SimulatedWeek[]): SampleImport[] {
  const lastDay = reported.at(-1)!.weekEnd;
  const issuesAgo = (day: Day) => Math.min(ISSUES - 1, Math.floor((lastDay - day) / DAYS_BETWEEN_ISSUES));
  return [...Map.groupBy(reported, ({ weekEnd }) => issuesAgo(weekEnd)).values()].map((weeks) => ({
    name: `simulated-outbreak-${formatDay(weeks.at(-1)!.weekEnd)}.csv`,
    content: weeklyTable(weeks, ['district code', 'cases', 'deaths', 'population'], (week) => [
      CODES.get(week.district)!,
      week.cases,
      week.deaths,
      week.population,
    ]),
    choices: { kind: 'counts', name: 'Simulated outbreak', counts: 'new', dated: 'end' },
  }));
}

function boundaries(): SampleImport {
  const features = DISTRICTS.map(([name], district) => ({
    type: 'Feature',
    properties: { name },
    geometry: { type: 'Polygon', coordinates: [simulateBoundary(DEFAULT_SEED, district)] },
  }));
  return {
    name: 'simulated-districts.geojson',
    content: JSON.stringify({ type: 'FeatureCollection', features }),
    choices: { kind: 'boundaries', name: 'Simulated districts' },
  };
}

function otherSignals(weeks: SimulatedWeek[]): SampleImport[] {
  return [
    {
      name: 'simulated-rain.csv',
      content: weeklyTable(weeks, ['rain'], ({ rain }) => [rain.toFixed(1)]),
      choices: { kind: 'counts', columns: { rain: 'rain' }, counts: 'level', dated: 'end' },
    },
    {
      name: 'simulated-care.csv',
      content: weeklyTable(weeks, ['admissions', 'beds', 'tests'], (week) => [
        week.admissions,
        week.beds,
        week.tests,
      ]),
      choices: {
        kind: 'counts',
        name: 'Simulated care',
        columns: { admissions: 'admissions', beds: 'beds', tests: 'tests' },
        countsBySignal: { admissions: 'new', beds: 'level', tests: 'new' },
        dated: 'end',
      },
    },
  ];
}

function newsAndMeasures(articles: SimulatedArticle[]): SampleImport[] {
  const lines = articles.map(({ givenId, day, place, text, measures }, index) =>
    JSON.stringify({
      id: givenId,
      date: formatDay(day),
      place,
      text,
      labels: comesLabelled(index) ? measures : undefined,
    }),
  );
  const records = simulateTracker(articles, DEFAULT_SEED).map(({ day, place, measure }) => [
    formatDay(day),
    place,
    measure,
  ]);
  return [
    {
      name: 'simulated-news.jsonl',
      content: lines.join('\n'),
      choices: { kind: 'documents', name: COLLECTION },
    },
    {
      name: 'simulated-measures.csv',
      content: csvText([['date', 'district', 'measure'], ...records]),
      choices: { kind: 'interventions', name: 'Simulated measures' },
    },
  ];
}

function teamLabels(articles: SimulatedArticle[]): SampleFile {
  const documents = articles.filter(goesToTeam).map((article) => {
    const { givenId, text, day, place } = article;
    const decisions = simulateVotes(article, DEFAULT_SEED).map(({ annotator, labels }) => ({
      key: `${annotator}/${givenId}`,
      annotator,
      madeAt: `${formatDay(day + 1)}T12:00:00Z`,
      outcome: 'labelled' as const,
      labels: labels.map((name) => ({ name })),
      note: '',
    }));
    return { givenId, text, day, place, decisions };
  });
  const scheme = { labels: WHO_SCHEME, issuedAt: null };
  return {
    name: `simulated-labels.${BATCH_EXTENSION}`,
    content: packBatch({ collection: COLLECTION, annotator: null, scheme, documents, topicNames: [] }),
  };
}

/** Writes the simulated outbreak as the files that an office would have, and says how to import each. */
export async function writeFiles({ folder }: { folder: string }) {
  async function write({ name, content }: SampleFile): Promise<string[]> {
    await writeFile(join(folder, name), content);
    return [join(folder, name)];
  }
  const request = async (file: SampleImport) => ({ files: await write(file), choices: file.choices });

  const weeks = simulateOutbreak(DEFAULT_SEED);
  const articles = simulateOutbreakNews(weeks, DEFAULT_SEED);
  const { reported, correction } = misreport(weeks);
  return {
    issues: await Promise.all(countIssues(reported).map(request)),
    correction,
    boundaries: await request(boundaries()),
    others: await Promise.all([...otherSignals(weeks), ...newsAndMeasures(articles)].map(request)),
    teamLabels: await write(teamLabels(articles)),
  };
}
