import { expect, test } from 'vitest';
import { Store } from '../../src/main/store/store.ts';
import { countsCsv, rowCounts, runAndKill } from '../durability/support.ts';
import { scratchFolder } from '../support/scratch.ts';
import { describeDesktop, launchDesktop } from './harness.ts';

const scratch = scratchFolder();

describeDesktop('after a power cut', () => {
  test('an unfinished import names its file, and is resumed with one click', async () => {
    const project = scratch('office.epidesk');
    Store.create(project);
    const files = [scratch('week 20.csv', countsCsv(3, 20))];
    const choices = { kind: 'counts', counts: 'new', dated: 'end' };
    await runAndKill({ project, steps: [['import.commit', { files, choices }]], dieAt: 4 });
    const desktop = await launchDesktop({ project });
    try {
      const offer = desktop.page.getByRole('group', { name: 'Importing files' });
      await offer.getByText('week 20.csv').waitFor();
      await desktop.screenshot('resume');
      await offer.getByRole('button', { name: 'Resume' }).click();
      await offer.waitFor({ state: 'detached' });
      await desktop.idle();
      expect(rowCounts(project).observations).toBe(3);
      expect(desktop.errors).toEqual([]);
    } finally {
      await desktop.close();
    }
  });
});
