import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
const project = scratch('labels.epidesk');
const epidesk = (...words) =>
  execFileSync(process.execPath, ['bin/epidesk.js', ...words], { encoding: 'utf8', stdio: 'pipe' });
const classify = (...words) => epidesk('classify', project, '--train', 'coded', ...words);

beforeAll(() => {
  const filler = (index) => String.fromCharCode(97 + (index % 26), 97 + Math.floor(index / 26)).repeat(2);
  const coded = Array.from({ length: 60 }, (_, index) => ({
    id: `c${index}`,
    date: `2020-0${1 + (index % 5)}-10`,
    text: `${filler(index)} ${index % 2 ? 'pupils stay home' : 'flights grounded today'}`,
    labels: [index % 2 ? 'Lessons, stopped' : 'Travel'],
  }));
  const fresh = [
    { id: '007', text: 'All flights grounded' },
    { id: 'b,2', text: 'Pupils sent home' },
  ];
  for (const [name, rows] of Object.entries({ coded, fresh })) {
    const file = scratch(`${name}.jsonl`, rows.map((row) => JSON.stringify(row)).join('\n'));
    epidesk('import', project, file, '--as', 'documents', '--name', name);
  }
});

test('gives every document and label as imported, even with too little text for topics', () => {
  const csv = classify('--on', 'fresh');
  const [header, ...lines] = csv.trim().split('\n');
  expect(header).toBe('id,label,probability');
  expect(lines).toHaveLength(4);
  const likely = lines.filter((line) => Number(line.split(',').at(-1)) > 0.5);
  expect(likely.map((line) => line.replace(/,[^,]+$/, ''))).toEqual([
    '007,Travel',
    '"b,2","Lessons, stopped"',
  ]);
  classify('--on', 'fresh', '--out', scratch('out.csv'));
  expect(readFileSync(scratch('out.csv'), 'utf8')).toBe(csv);
});

test('compares forward by default, and refuses to test on training documents or none', () => {
  expect(JSON.parse(classify('--compare', '--json'))).toMatchObject({
    split: 'forward',
    trainCases: 48,
    testCases: 12,
  });
  expect(JSON.parse(epidesk('classify', project, '--last', '--json'))).toMatchObject({
    testCases: 12,
    run: { stale: false, settings: { train: 'coded', split: 'forward' } },
  });
  expect(() => classify('--compare', '--on', 'coded')).toThrow('cannot be tested on its training documents');
  expect(() => classify('--compare', '--on', 'fresh')).toThrow('No document in fresh has a label');
});
