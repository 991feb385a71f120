import { Option, type Command } from 'commander';
import { PLACE_LEVELS, type PlaceLevel } from '../domain/place.ts';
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
    .addOption(
      new Option('--level <level>', 'the places as imported (default), or added up to their parents').choices(
        PLACE_LEVELS,
      ),
    )
    .option('--no-repairs', 'apply none of the repairs');
  withOutputOptions(command).action(
    (
      project: string,
      signal: string | undefined,
      { out, ...options }: OutputOptions & { step?: Step; repairs: boolean; level?: PlaceLevel },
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
