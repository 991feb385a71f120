import type { Command } from 'commander';
import type { Step } from '../domain/step.ts';
import { stepOption, withOutputOptions, type OutputOptions } from './options.ts';
import { print } from './output.ts';
import { withProject } from './workspace.ts';

export function addSeriesCommand(program: Command): void {
  const command = program
    .command('series')
    .description('print a signal as CSV: location,date,value')
    .argument('<project>', 'the project file')
    .argument('[signal]', 'which signal (default: cases)')
    .addOption(stepOption("the data's own"))
    .option('--no-repairs', 'leave falling totals and negative counts as they were reported');
  withOutputOptions(command).action(
    (
      project: string,
      signal: string | undefined,
      { out, ...options }: OutputOptions & { step?: Step; repairs: boolean },
    ) =>
      withProject(
        project,
        async (workspace) => {
          print(
            await workspace.call('series.export', { ...options, signal, path: out, forSpreadsheet: false }),
          );
        },
        { readOnly: true },
      ),
  );
}
