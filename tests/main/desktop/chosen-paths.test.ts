import { expect, test } from 'vitest';
import { ChosenPaths } from '../../../src/main/desktop/chosen-paths.ts';

test('a file chosen for reading can feed an export, and is never replaced by one', () => {
  const chosen = new ChosenPaths();
  const files = chosen.forReading(['cases.csv']);
  const path = chosen.forWriting('rejected.csv');
  expect(() => chosen.check({ files, path, replace: true })).not.toThrow();
  expect(() => chosen.check({ files, path: 'cases.csv', replace: true })).toThrow('as a place to save');
  expect(() => chosen.check({ files: ['other.csv'], path, replace: true })).toThrow('was not chosen');
});
