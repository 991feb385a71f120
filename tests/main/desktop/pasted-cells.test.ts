import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PastedCells } from '../../../src/main/desktop/pasted-cells.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();

test('cells that a crash left go at the next start, and those of another running app stay', async () => {
  const left = await new PastedCells(scratch(), 'settings').save('name\tonset');
  const inUse = await new PastedCells(scratch(), 'other settings').save('name\tonset');
  expect(existsSync(left)).toBe(true);
  new PastedCells(scratch(), 'settings').clear();
  expect([left, inUse].map(existsSync)).toEqual([false, true]);
});
