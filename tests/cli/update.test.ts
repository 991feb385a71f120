import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
const project = scratch('cholera.epidesk');
const epidesk = (...words: string[]) =>
  spawnSync(process.execPath, ['bin/epidesk.js', ...words], { encoding: 'utf8' });
function counts(weeks: number): string {
  const rows = Array.from(
    { length: weeks },
    (_, week) => `${formatDay(dayOf(2021, 1, 3) + 7 * week)},Taiz,${30 - week}`,
  );
  return scratch(`week ${weeks}.csv`, ['date,district,new cases', ...rows].join('\n'));
}

test('update imports, and rewrites the report beside the project, but no other file', () => {
  expect(epidesk('import', project, counts(5), '--as', 'counts').status).toBe(0);
  const notes = scratch('notes.html', 'My notes');
  expect(epidesk('update', project, counts(6), '--out', notes).stderr).toMatch(/not an EpiDesk report/);
  expect(readFileSync(notes, 'utf8')).toBe('My notes');

  const first = epidesk('update', project, counts(6), '--sections', 'forecast', '--comment', 'forecast=a=b');
  expect(first.stdout).toMatch(/^1 new value/);
  expect(epidesk('update', project, counts(7)).status).toBe(0);
  expect(readFileSync(scratch('cholera.html'), 'utf8')).toMatch(/<h1>[^<]*14 Feb 2021[\s\S]*>a=b</);
});
