import type { Command } from 'commander';
import { formatDay, type Day } from '../domain/day.ts';
import { DEFAULT_MODEL } from '../domain/forecast.ts';
import { scoreTable } from '../domain/score-table.ts';
import type { Comparison } from '../domain/score.ts';
import {
  parseDay,
  parseList,
  parseWholeNumber,
  withForecastOptions,
  withOutputOptions,
  type ForecastOptions,
  type OutputOptions,
} from './options.ts';
import { print, textTable } from './output.ts';
import { withProject } from './workspace.ts';

type Options = ForecastOptions &
  OutputOptions & {
    models: string[];
    from?: Day;
    to?: Day;
    every?: number;
    json?: boolean;
    byPlace?: boolean;
  };

function describe(
  { verdict, overall, byHorizon, byPlace, covariates = [] }: Comparison,
  withPlaces = false,
): string {
  const labelled = (header: string, labels: string[], { headers, rows }: ReturnType<typeof scoreTable>) =>
    textTable({ headers: [header, ...headers], rows: rows.map((row, index) => [labels[index], ...row]) });
  if (overall.length === 0) return `${verdict}\n`;
  const parts = [
    `${verdict}\n`,
    ...covariates.map(({ finding }) => `${finding}\n`),
    textTable(scoreTable(overall)),
    labelled(
      'Horizon',
      byHorizon.map(({ horizon }) => String(horizon)),
      scoreTable(byHorizon),
    ),
  ];
  if (withPlaces)
    parts.push(
      labelled(
        'Place',
        byPlace.map(({ location }) => location),
        scoreTable(byPlace),
      ),
    );
  return parts.join('\n');
}

export function addBacktestCommand(program: Command): void {
  const command = program
    .command('backtest')
    .description('compare models on past dates, each seeing only what was known then')
    .argument('<project>', 'the project file')
    .option(
      '--models <names>',
      'separated by commas, imported ones too; the baseline, flat, is always added',
      parseList,
      [DEFAULT_MODEL],
    )
    .option('--from <date>', 'the first origin (default: half way through the data)', parseDay)
    .option('--to <date>', 'the last origin (default: one step before the latest report)', parseDay)
    .option(
      '--every <count>',
      'periods between origins; days for daily or irregular reports (default: 1 with --from)',
      parseWholeNumber,
    )
    .option('--by-place', 'add the scores of each place to the table')
    .option('--json', 'print every score as JSON');
  withOutputOptions(
    withForecastOptions(command),
    'also write each forecast to this folder, laid out as a hub',
  ).action((project: string, { out, replace, json, byPlace, ...settings }: Options) =>
    withProject(project, async (workspace) => {
      const { runId } = await workspace.call('backtest.run', settings);
      if (out) await workspace.call('backtest.export', { runId, path: out, replace });
      const { run, comparison } = await workspace.call('backtest.view', { runId });
      const origins = run.settings.origins.map(formatDay);
      const result = { settings: { ...run.settings, origins }, appVersion: run.appVersion, ...comparison };
      print(json ? `${JSON.stringify(result, null, 2)}\n` : describe(comparison, byPlace));
    }),
  );
}
