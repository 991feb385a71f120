import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Workspace } from '../../../src/main/operations/index.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();

test('a project closed while a screen is reading it is one file', async () => {
  const workspace = new Workspace();
  onTestFinished(() => workspace.dispose());
  await workspace.call('project.create', { path: scratch('read.epidesk') });
  await Promise.all([workspace.call('briefing.view', {}), workspace.call('project.close', {})]);
  expect(readdirSync(scratch())).toEqual(['read.epidesk']);
});
