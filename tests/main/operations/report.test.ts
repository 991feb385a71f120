import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../../src/domain/day.ts';
import { placeMap } from '../../../src/formats/report/map.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace({ settingsFolder: scratch('settings') });
const colleague = new Workspace({ settingsFolder: scratch('other settings') });
afterAll(() => Promise.all([workspace.dispose(), colleague.dispose()]));

const NAME = '<img src=x onerror=alert(1)>';
const counts = (weeks: number) => [
  scratch(
    `week ${weeks}.csv`,
    [
      'date,district,new cases',
      ...[NAME, 'Taiz'].flatMap((place) =>
        Array.from({ length: weeks }, (_, week) =>
          [formatDay(dayOf(2021, 1, 3) + 7 * week), place, 30 + (week % 4)].join(),
        ),
      ),
    ].join('\n'),
  ),
];
const sectionsOf = (page: string) => [...page.matchAll(/<section id="(.*?)"/g)].map(([, id]) => id);

beforeAll(async () => {
  const create = scratch('a.epidesk');
  await workspace.call('import.commit', { files: counts(14), choices: { kind: 'counts' }, create });
});

test('missing results are made, empty sections left out, and users’ text stays text', async () => {
  const comments = { findings: '</p><script>alert(1)</script>' };
  const { text, refusals } = await workspace.call('report.write', { comments });
  expect(refusals).toEqual([]);
  expect(sectionsOf(text)).toEqual(['findings', 'forecast', 'decisions', 'index', 'track-record', 'methods']);
  expect(text.match(/<figcaption><bdi>(.*?)</)[1]).toBe('The whole area');
  expect(text).toContain('&#60;script&#62;');
  expect(text).not.toMatch(/<script|<img|NaN|undefined|Infinity|href=|url\(/);
});

test('choices are remembered, and a comment keeps the date of its data', async () => {
  const path = scratch('report.html');
  await workspace.call('report.write', { path, sections: ['forecast', 'findings'] });
  await workspace.call('import.commit', { files: counts(15), choices: { kind: 'counts' } });
  await workspace.call('report.rewrite', {});
  const page = readFileSync(path, 'utf8');
  expect(sectionsOf(page)).toEqual(['findings', 'forecast']);
  expect(page).toContain('<h1>Situation report: cases, 11 Apr 2021');
  expect(page).toContain('written on data up to 4 Apr 2021');
  expect(page).not.toMatch(/have changed|out of date/);
  expect((await workspace.call('report.write', { comments: { findings: '' } })).text).not.toContain(
    'Comment',
  );
});

test('a path in someone else’s project is never written to unasked', async () => {
  copyFileSync(scratch('a.epidesk'), scratch('sent.epidesk'));
  await colleague.call('project.open', { path: scratch('sent.epidesk') });
  expect(await colleague.call('report.choices', {})).toMatchObject({ path: null, fileName: 'report' });
  await expect(colleague.call('report.rewrite', {})).rejects.toThrow(/Choose where/);
});

test('only a report is replaced unasked', async () => {
  const path = scratch('report.html');
  expect(await workspace.call('report.checkPath', { path })).toEqual({ replace: true });
  writeFileSync(path, '<!doctype html>My notes');
  await expect(workspace.call('report.checkPath', { path })).rejects.toThrow(/not an EpiDesk report/);
  await expect(workspace.call('report.rewrite', {})).rejects.toThrow(/Choose where/);
  await expect(workspace.call('report.write', { path })).rejects.toThrow(/already exists/);
  await expect(workspace.call('report.write', { path: scratch('a.pdf') })).rejects.toThrow(/Only the window/);
  expect(existsSync(scratch('a.pdf'))).toBe(false);
  expect(readFileSync(path, 'utf8')).toContain('My notes');
});

test('a project with only documents gets a report', async () => {
  const files = [
    scratch('news.csv', 'date,text\n2021-01-04,Schools close today\n2021-01-09,Markets open again'),
  ];
  const create = scratch('news.epidesk');
  await colleague.call('project.close', {});
  await colleague.call('import.commit', { files, choices: { kind: 'documents' }, create });
  const { text } = await colleague.call('report.write', {});
  expect(sectionsOf(text)).toEqual(['findings', 'methods']);
  expect(text).toContain('holds 2 documents, from 4 Jan 2021 to 9 Jan 2021');
});

test('a map of 1,000 ragged places is bounded, and shows every one', () => {
  const shapes = Array.from({ length: 1000 }, (_, placeId) => {
    const ring = Array.from({ length: 201 }, (_, point) => {
      const [angle, radius] = [(point * Math.PI) / 100, point % 2 ? 0.03 : 0.05];
      return [
        (placeId % 40) / 10 + radius * Math.cos(angle),
        Math.floor(placeId / 40) / 10 + radius * Math.sin(angle),
      ];
    });
    return { placeId, name: `District ${placeId}`, boundary: [[ring]] };
  });
  const { text } = placeMap(shapes, new Map(shapes.map(({ placeId }) => [placeId, placeId])), 'Cases');
  expect(text.length).toBeLessThan(350_000);
  expect(text.match(/ d="M/g)).toHaveLength(1000);
});

test('with no signal called cases, the first count of events is forecast', async () => {
  const rows = Array.from(
    { length: 14 },
    (_, week) => `${formatDay(dayOf(2021, 1, 3) + 7 * week)},Taiz,9,${30 + (week % 4)}`,
  );
  const files = [scratch('wards.csv', ['date,district,beds,new admissions', ...rows].join('\n'))];
  await colleague.call('import.commit', {
    files,
    choices: { kind: 'counts' },
    create: scratch('wards.epidesk'),
  });
  const { text, refusals } = await colleague.call('report.write', { sections: ['forecast'] });
  expect([sectionsOf(text), refusals]).toEqual([['forecast'], []]);
  expect(text).toMatch(/the forecast of \w*admissions/);
});
