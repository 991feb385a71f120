import type { Command } from 'commander';
import { Refusal } from '../domain/refusal.ts';
import { listed } from '../domain/words.ts';
import { print } from './output.ts';
import { withProject } from './workspace.ts';

export function addRefreshCommand(program: Command): void {
  program
    .command('refresh')
    .description('make the latest forecast, index, comparison and timeline again, if the data have changed')
    .argument('<project>', 'the project file')
    .action((project: string) =>
      withProject(project, async (workspace) => {
        const { refreshed, refusals } = await workspace.call('results.refresh', {});
        if (refreshed.length > 0) print(`Refreshed the ${listed(refreshed)}.\n`);
        else if (refusals.length === 0) print('No result is out of date.\n');
        if (refusals.length > 0) throw new Refusal(refusals.join('\n'));
      }),
    );
}
