import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatDay } from '../domain/day.ts';
import { DEFAULT_SEED } from '../domain/forecast.ts';
import type { ImportChoices } from '../domain/ingest.ts';
import { csvText } from '../formats/exports/csv.ts';
import { DISTRICTS, simulateBoundary } from '../methods/simulation/districts.ts';
import { simulateOutbreakNews } from '../methods/simulation/news.ts';
import { simulateOutbreak } from '../methods/simulation/outbreak.ts';

/** One article in five, by the golden ratio, so that no district's turn falls in step with the choice. */
const isLabelled = (index: number) => (index * 0.618034) % 1 < 0.2;

const CODES = new Map<string, string>(DISTRICTS.map(([name], index) => [name, `SIM${101 + index}`]));

/** Writes the simulated outbreak as the files that an office would have, and says how to import each. */
export async function writeFiles({
  folder,
}: {
  folder: string;
}): Promise<{ files: string[]; choices: ImportChoices }[]> {
  const weeks = simulateOutbreak(DEFAULT_SEED);
  const lastDay = weeks.at(-1)!.weekEnd;
  // Two faults of real reporting, so that the Data screen has a gap and a repair to show.
  const reported = weeks
    .filter(({ district, weekEnd }) => !(district === 'East Hills' && weekEnd === lastDay - 7 * 40))
    .map((week) =>
      week.district === 'Lakeside' && week.weekEnd === lastDay - 7 * 22 ? { ...week, cases: -12 } : week,
    );
  const counts = join(folder, 'simulated-outbreak.csv');
  await writeFile(
    counts,
    csvText([
      ['date', 'district', 'district code', 'cases', 'deaths', 'population'],
      ...reported.map((week) => [
        formatDay(week.weekEnd),
        week.district,
        CODES.get(week.district)!,
        week.cases,
        week.deaths,
        week.population,
      ]),
    ]),
  );
  const rain = join(folder, 'simulated-rain.csv');
  await writeFile(
    rain,
    csvText([
      ['date', 'district', 'rain'],
      ...weeks.map((week) => [formatDay(week.weekEnd), week.district, week.rain.toFixed(1)]),
    ]),
  );
  const care = join(folder, 'simulated-care.csv');
  await writeFile(
    care,
    csvText([
      ['date', 'district', 'admissions', 'beds', 'tests'],
      ...weeks.map((week) => [
        formatDay(week.weekEnd),
        week.district,
        week.admissions,
        week.beds,
        week.tests,
      ]),
    ]),
  );
  const boundaries = join(folder, 'simulated-districts.geojson');
  const features = DISTRICTS.map(([name], district) => ({
    type: 'Feature',
    properties: { name },
    geometry: { type: 'Polygon', coordinates: [simulateBoundary(DEFAULT_SEED, district)] },
  }));
  await writeFile(boundaries, JSON.stringify({ type: 'FeatureCollection', features }));
  const news = join(folder, 'simulated-news.jsonl');
  const articles = simulateOutbreakNews(weeks, DEFAULT_SEED);
  const lines = articles.map(({ givenId, day, place, text, measures }, index) =>
    JSON.stringify({
      id: givenId,
      date: formatDay(day),
      place,
      text,
      labels: isLabelled(index) ? measures : undefined,
    }),
  );
  await writeFile(news, lines.join('\n'));
  const recorded = join(folder, 'simulated-measures.csv');
  await writeFile(
    recorded,
    csvText([
      ['date', 'district', 'measure'],
      ...articles.flatMap(({ day, place, measures }) =>
        measures.map((measure) => [formatDay(day), place, measure]),
      ),
    ]),
  );
  return [
    { files: [counts], choices: { kind: 'counts', name: 'Simulated outbreak', counts: 'new', dated: 'end' } },
    { files: [rain], choices: { kind: 'counts', columns: { rain: 'rain' }, counts: 'level', dated: 'end' } },
    {
      files: [care],
      choices: {
        kind: 'counts',
        name: 'Simulated care',
        columns: { admissions: 'admissions', beds: 'beds', tests: 'tests' },
        countsBySignal: { admissions: 'new', beds: 'level', tests: 'new' },
        dated: 'end',
      },
    },
    { files: [boundaries], choices: { kind: 'boundaries', name: 'Simulated districts' } },
    { files: [news], choices: { kind: 'documents', name: 'Simulated news' } },
    { files: [recorded], choices: { kind: 'interventions', name: 'Simulated measures' } },
  ];
}
