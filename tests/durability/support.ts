import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { readProject } from '../../src/main/store/read/connection.ts';
import { simulateNews } from '../../src/methods/simulation/news.ts';

const saturdays = (count: number) => Array.from({ length: count }, (_, week) => dayOf(2021, 1, 2) + 7 * week);

export function countsCsv(places: number, weeks: number): string {
  const rows = saturdays(weeks).flatMap((day, week) =>
    Array.from(
      { length: places },
      (_, place) => `${formatDay(day)},Area ${place},${20 + ((week * 7 + place) % 13)}`,
    ),
  );
  return ['date,district,cases', ...rows].join('\n');
}

export function newsLines(documents: number, seed: number): string {
  return [...simulateNews({ documents, places: ['France', 'Spain'], weeks: saturdays(3), seed })]
    .map(({ text, day, place }) => JSON.stringify({ text, date: formatDay(day), country: place }))
    .join('\n');
}

/** The rows in each table, but for notes of jobs and the queue, which is a cache. */
export function rowCounts(project: string): Record<string, number> {
  return readProject(project, (database) => {
    const tables = database
      .prepare(
        `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('unfinished_jobs', 'label_queues', 'sqlite_sequence')`,
      )
      .pluck()
      .all();
    return Object.fromEntries(
      tables.map((table) => [table, database.prepare(`SELECT count(*) FROM ${table}`).pluck().get()]),
    );
  });
}

export function damageIn(project: string): unknown[] {
  return readProject(project, (database) =>
    [database.pragma('integrity_check'), database.pragma('foreign_key_check')]
      .flat()
      .filter((row: any) => row.integrity_check !== 'ok'),
  );
}

/** Runs steps in a process that dies at the statement `dieAt`, or `after` so many milliseconds, or else once it is idle. */
export async function runAndKill({ after, fileBlocks, ...order }: any): Promise<any[]> {
  const words = [
    process.execPath,
    '--import',
    './tests/support/from-source.ts',
    'tests/durability/victim.ts',
    JSON.stringify(order),
  ];
  if (fileBlocks) words.unshift('sh', '-c', `ulimit -f ${fileBlocks} && exec "$@"`, 'sh');
  const child = spawn(words[0], words.slice(1), {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = [];
  createInterface(child.stdout).on('line', (text) => {
    const line = JSON.parse(text);
    if (line.idle) child.kill('SIGKILL');
    else if (!line.started) lines.push(line);
    else if (after !== undefined) setTimeout(() => child.kill('SIGKILL'), after);
  });
  await once(child, 'close');
  if (process.platform !== 'win32' && child.signalCode !== 'SIGKILL')
    throw new Error('The process ended by itself.');
  return lines;
}
