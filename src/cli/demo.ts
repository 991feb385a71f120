import { existsSync } from 'node:fs';
import { format, parse, resolve } from 'node:path';
import type { Command } from 'commander';
import { forecastTable } from '../domain/forecast-table.ts';
import { Refusal } from '../domain/refusal.ts';
import { scoreTable } from '../domain/score-table.ts';
import type { Workspace } from '../main/operations/index.ts';
import { parseWholeNumber } from './options.ts';
import { print, textTable } from './output.ts';
import { withWorkspace } from './workspace.ts';

async function demo(
  workspace: Workspace,
  path: string,
  options: { seed?: number; replace?: boolean },
): Promise<void> {
  const { seed } = options;
  const { dir, name } = parse(path);
  const [report, hubverse] = [
    format({ dir, name, ext: '.html' }),
    format({ dir, name: `${name}-forecast`, ext: '.csv' }),
  ];
  // Running the demo again reuses its project and rewrites its files; nothing else is replaced unasked.
  const found = !options.replace && existsSync(path) ? await workspace.call('project.open', { path }) : null;
  const replace = found?.simulated || options.replace;
  const taken = [path, report, hubverse].find((file) => existsSync(file));
  if (taken && !replace)
    throw new Refusal(`${taken} already exists. Give the demo another name, or add --replace.`);
  if (!found?.simulated || found.signals.length === 0)
    await workspace.call('project.createSample', { path, replace });

  await workspace.call('sample.runMethods', { seed });
  const { runs } = (await workspace.call('project.summary', {}))!;
  const newest = (wanted: string) => ({ runId: runs.find(({ method }) => method === wanted)!.id });
  const index = await workspace.call('index.view', newest('index'));
  const interventions = await workspace.call('interventions.view', {});
  const { comparison } = await workspace.call('backtest.view', newest('backtest'));
  const { runId } = newest('forecast');
  const view = await workspace.call('forecast.view', { runId });
  await workspace.call('forecast.export', { runId, format: 'hubverse', path: hubverse, replace });
  await workspace.call('forecast.export', { runId, format: 'report', path: report, replace });

  const parts = [
    'A simulated outbreak: none of these places or numbers is real.\n',
    `${view.headline}\n`,
    `Cases in the week that ends on each date: median (95% interval)\n${textTable(forecastTable(view))}`,
    `${comparison.verdict}\n`,
    textTable(scoreTable(comparison.overall)),
    `${index.headline}\n${interventions?.finding}\n`,
    `Project:  ${path}\nReport:   ${report}\nForecast: ${hubverse}\n`,
  ];
  print(parts.join('\n'));
}

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('build the simulated sample project, run every method, and write the report beside it')
    .argument('[project]', 'the project file to create', 'simulated-outbreak.epidesk')
    .option('--seed <number>', 'seed for the models', parseWholeNumber)
    .option('--replace', 'replace files that are already there')
    .action((project: string, options) =>
      withWorkspace((workspace) => demo(workspace, resolve(project), options)),
    );
}
