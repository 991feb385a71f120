import type { Command } from 'commander';
import { formatDay } from '../domain/day.ts';
import { recordTable } from '../domain/record.ts';
import { print, tell, textTable } from './output.ts';
import { withProject } from './workspace.ts';

export function importForecasts(
  project: string,
  input: { files: string[]; signal?: string; target?: string },
) {
  return withProject(project, async (workspace) => {
    const { summary, notes, models } = await workspace.call('forecast.import', input);
    print(`${[summary, ...notes].join('\n')}\n`);
    tell(`To score them, run backtest with --models auto,${models.join(',')}`);
  });
}

export function addRecordCommand(program: Command): void {
  program
    .command('record')
    .description('score the forecasts that were issued against the reports that have come since')
    .argument('<project>', 'the project file')
    .option('--signal <name>', 'which signal (default: cases, or the only one)')
    .option('--json', 'print every score as JSON')
    .action((project: string, { signal, json }: { signal?: string; json?: boolean }) =>
      withProject(
        project,
        async (workspace) => {
          const record = await workspace.call('record.view', { signal });
          const entries = record.entries.map((entry) => ({ ...entry, origin: formatDay(entry.origin) }));
          if (json) print(`${JSON.stringify({ ...record, entries }, null, 2)}\n`);
          else
            print(`${record.headline}\n${entries.length > 0 ? `\n${textTable(recordTable(record))}` : ''}`);
        },
        { readOnly: true },
      ),
    );
}
