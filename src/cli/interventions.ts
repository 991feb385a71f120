import { Option, type Command } from 'commander';
import { DEFAULT_SEED } from '../domain/forecast.ts';
import { SCORINGS, type InterventionComparisonSettings } from '../domain/interventions.ts';
import { SPLITS, type LabelComparison } from '../domain/label-comparison.ts';
import type { Workspace } from '../main/operations/index.ts';
import { comparisonText, lastComparison } from './label-comparison.ts';
import { parseDay, parseWholeNumber, withOutputOptions, type OutputOptions } from './options.ts';
import { print, tell } from './output.ts';
import { json } from './topics-output.ts';
import { withProject } from './workspace.ts';

interface Options extends OutputOptions, Omit<InterventionComparisonSettings, 'countries'> {
  countries?: string;
  predictions?: string;
  json?: boolean;
  last?: boolean;
}

async function interventions(workspace: Workspace, options: Options): Promise<void> {
  const { on, train, from, to, seed, split, splitAt, scoring, seeds, predictions, out, replace } = options;
  const show = (comparison: LabelComparison) =>
    print(options.json ? json(comparison) : comparisonText(comparison));
  if (options.last) return show(await lastComparison(workspace, 'country-week'));
  const countries =
    options.countries === undefined
      ? undefined
      : await workspace.call('interventions.countries', { path: options.countries });
  const settings = { on, train, countries, from, to, seed };
  if (
    out === undefined ||
    [split, splitAt, scoring, seeds, predictions, options.json].some((given) => given !== undefined)
  ) {
    const comparison = await workspace.call('interventions.compare', {
      ...settings,
      split,
      splitAt,
      scoring,
      seeds,
      path: predictions,
      replace,
    });
    show(comparison);
  }
  if (out === undefined) return;
  await workspace.call('interventions.run', settings);
  await workspace.call('interventions.export', { path: out, replace });
  const { finding, method } = (await workspace.call('interventions.view', {}))!;
  tell(`${finding}\n${method}`);
}

export function addInterventionsCommand(program: Command): void {
  const command = program
    .command('interventions')
    .description('compare models of each country’s weekly changes of measures, or write their timeline')
    .argument('<project>', 'the project file')
    .option('--on <name>', 'the news (default: the only collection)')
    .option('--train <name>', 'labelled documents, for the zero-shot and fine-tuned models')
    .option('--countries <file>', 'a list of the countries to use')
    .option('--from <date>', 'a day of the first week', parseDay)
    .option('--to <date>', 'a day of the last week', parseDay)
    .addOption(new Option('--split <kind>', 'how to divide the weeks (default: forward)').choices(SPLITS))
    .option('--split-at <date>', 'a day of the first test week (default: after 70% of the weeks)', parseDay)
    .addOption(
      new Option('--scoring <weeks>', 'paper skips weeks without any change (default: all)').choices(
        SCORINGS,
      ),
    )
    .option('--seed <number>', `the first seed (default: ${DEFAULT_SEED})`, parseWholeNumber)
    .option('--seeds <count>', 'how many seeds (default: 3)', parseWholeNumber)
    .option('--predictions <file>', 'write the default’s test predictions as CSV')
    .addOption(
      new Option('--last', 'print the latest comparison again').conflicts([
        ...['on', 'train', 'countries', 'from', 'to', 'split', 'splitAt'],
        ...['scoring', 'seed', 'seeds', 'predictions', 'out'],
      ]),
    )
    .option('--json', 'print JSON');
  withOutputOptions(command, 'write the timeline as CSV, or as Excel if it ends in .xlsx').action(
    (project: string, options: Options) =>
      withProject(project, (workspace) => interventions(workspace, options)),
  );
}
