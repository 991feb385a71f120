import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  alertsTable,
  decisionsTable,
  reproductionTable,
  type DecisionTable,
} from '../domain/decision-tables.ts';
import {
  CAUTIOUS_LEVELS,
  SERIAL_INTERVALS,
  serialIntervalOf,
  STARTING_CARE,
  type Care,
  type Disease,
} from '../domain/decisions.ts';
import type { RunRecord } from '../domain/project.ts';
import { forecastStep } from '../domain/signal.ts';
import type { Step } from '../domain/step.ts';
import type { ForecastRunSettings } from '../domain/views.ts';
import type { Workspace } from '../main/operations/index.ts';
import { parsePair, stepOption, withOutputOptions, type OutputOptions } from './options.ts';
import { print, tell } from './output.ts';
import { withProject } from './workspace.ts';

type Options = OutputOptions & { signal?: string };
type DecisionOptions = Options & {
  step?: Step;
  threshold?: number | false;
  rate?: number;
  admitted?: number;
  stay?: number;
  supply?: Care['supplies'];
  cautious?: string;
};

function parseAmount(text: string): number {
  // "1,000" is a thousand to some and one to others.
  if (!/^\d*\.?\d+$/.test(text.trim()))
    throw new InvalidArgumentError('Give a number without commas, such as 1000 or 2.5.');
  return Number(text);
}

function addSupply(text: string, supplies: Care['supplies'] = []): Care['supplies'] {
  if (text.indexOf('=') < 1)
    throw new InvalidArgumentError('Give a name and an amount, such as "ORS sachets=6.5".');
  const [name, amount] = parsePair(text);
  return [...supplies, { name, perCase: parseAmount(amount) }];
}

async function deliver(
  workspace: Workspace,
  table: DecisionTable,
  { out, replace }: OutputOptions,
  words: string[],
): Promise<void> {
  if (out === undefined) print(await workspace.call('table.text', table));
  else await workspace.call('table.save', { ...table, path: out, replace });
  for (const sentence of words.filter(Boolean)) tell(sentence);
}

async function decisions(workspace: Workspace, options: DecisionOptions): Promise<void> {
  const { threshold, rate, admitted, stay, supply, cautious } = options;
  const { signal, settings } = await workspace.call('decisions.settings', { signal: options.signal });
  const { runs } = (await workspace.call('project.summary', {}))!;
  const newest = (
    runs.filter(({ method }) => method === 'forecast') as RunRecord<ForecastRunSettings>[]
  ).find(
    (run) => run.settings.signal === signal.name && run.settings.step === (options.step ?? run.settings.step),
  );
  const step = options.step ?? newest?.settings.step ?? forecastStep(signal);
  const value = rate ?? threshold;
  const care = settings.care ?? STARTING_CARE;
  await workspace.call('decisions.set', {
    signal: signal.name,
    threshold:
      value === undefined
        ? undefined
        : { step, value: value === false ? null : value, rate: rate !== undefined },
    care: [admitted, stay, supply, cautious].some((given) => given !== undefined)
      ? {
          admittedPercent: admitted ?? care.admittedPercent,
          stayDays: stay ?? care.stayDays,
          supplies: supply ?? care.supplies,
          cautiousLevel: Number(cautious ?? care.cautiousLevel),
        }
      : undefined,
  });
  const { runId } =
    newest && !newest.stale && newest.settings.origin === signal.lastDay
      ? { runId: newest.id }
      : await workspace.call('forecast.run', {
          ...newest?.settings,
          signal: signal.name,
          step,
          origin: undefined,
        });
  const view = await workspace.call('decisions.view', { runId });
  const [{ chances, needs }] = view.findings;
  const unset = view.threshold ? '' : 'No threshold is set. Give one with --threshold or --rate.';
  await deliver(workspace, decisionsTable(view), options, [chances, unset, needs, view.assumptions]);
}

async function reproduction(
  workspace: Workspace,
  options: Options & { disease?: Disease; mean?: number; sd?: number },
): Promise<void> {
  const { signal, disease, mean, sd } = options;
  if ((disease ?? mean ?? sd) !== undefined) {
    const start = disease
      ? serialIntervalOf(disease)
      : (await workspace.call('decisions.settings', { signal })).settings.serialInterval;
    const serialInterval = { mean: mean ?? start.mean, deviation: sd ?? start.deviation };
    await workspace.call('decisions.set', { signal, serialInterval });
  }
  const view = await workspace.call('decisions.reproduction', { signal });
  await deliver(workspace, reproductionTable(view), options, [view.finding, view.note]);
}

async function alerts(workspace: Workspace, options: Options & { step?: Step }): Promise<void> {
  const view = await workspace.call('decisions.alerts', { signal: options.signal, step: options.step });
  await deliver(workspace, alertsTable(view), options, [view.finding]);
}

export function addDecisionCommands(program: Command): void {
  const command = (name: string, description: string) =>
    withOutputOptions(
      program
        .command(name)
        .description(description)
        .argument('<project>', 'the project file')
        .option('--signal <name>', 'which signal (default: cases)'),
    );

  command(
    'decisions',
    'chances, beds and supplies from the latest forecast, as CSV; the project keeps what you set',
  )
    .addOption(stepOption("the latest forecast's"))
    .option('--threshold <number>', 'for one place in one step', parseAmount)
    .addOption(
      new Option('--rate <number>', 'a threshold per 10,000 people')
        .argParser(parseAmount)
        .conflicts('threshold'),
    )
    .option('--no-threshold', 'remove the threshold')
    .option('--admitted <percent>', 'the percentage of cases that need a bed', parseAmount)
    .option('--stay <days>', 'their mean length of stay', parseAmount)
    .option('--supply <name=amount>', 'what one case needs; repeat it to give the whole list', addSupply)
    .addOption(new Option('--cautious <level>', 'the cautious quantile').choices(CAUTIOUS_LEVELS.map(String)))
    .action((project, options) => withProject(project, (workspace) => decisions(workspace, options)));

  command('rt', 'the reproduction number with its 95% interval, as CSV; the project keeps what you set')
    .addOption(
      new Option('--disease <name>', 'take its usual serial interval').choices(Object.keys(SERIAL_INTERVALS)),
    )
    .option('--mean <days>', "the serial interval's mean", parseAmount)
    .option('--sd <days>', "the serial interval's standard deviation", parseAmount)
    .action((project, options) => withProject(project, (workspace) => reproduction(workspace, options)));

  command('alerts', 'unusually high counts (EARS), newest first, as CSV')
    .addOption(stepOption("the data's own, or week after five weeks of daily reports"))
    .action((project, options) =>
      withProject(project, (workspace) => alerts(workspace, options), { readOnly: true }),
    );
}
