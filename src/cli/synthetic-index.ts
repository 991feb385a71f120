import { extname } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Day } from '../domain/day.ts';
import { DEFAULT_SEED } from '../domain/forecast.ts';
import { Refusal } from '../domain/refusal.ts';
import { FILTERS, INDEX_VIEWS, type IndexInput, type IndexSettings } from '../domain/synthetic-index.ts';
import { listed } from '../domain/words.ts';
import { parseDay, parseList, parseWholeNumber, withOutputOptions, type OutputOptions } from './options.ts';
import { print, tell } from './output.ts';
import { withProject } from './workspace.ts';

type Options = OutputOptions &
  Partial<Pick<IndexSettings, 'filter' | 'smooth' | 'view' | 'seed'>> & {
    signals?: string[];
    ratio?: IndexInput[];
    higherIsBetter?: string[];
    asOf?: Day;
  };

function addRatio(text: string, earlier: IndexInput[] = []): IndexInput[] {
  const [signal, per, ...more] = text.split('/').map((name) => name.trim());
  if (!signal || !per || more.length > 0) {
    throw new InvalidArgumentError('Give two signals with / between them, such as cases/tests.');
  }
  return [...earlier, { signal, per }];
}

const nameOf = ({ signal, per }: IndexInput) => (per ? `${signal}/${per}` : signal);
const keyOf = (name: string) => name.toLowerCase().replace(/ ?\/ ?/, '/');

function markBetter(inputs: IndexInput[], names: string[]): IndexInput[] {
  const stray = names.find((name) => !inputs.some((input) => keyOf(nameOf(input)) === keyOf(name)));
  if (stray) {
    throw new Refusal(
      `"${stray}" is not among the index's signals, which are ${listed(inputs.map(nameOf), 30)}. Add it with --signals or --ratio.`,
    );
  }
  const better = new Set(names.map(keyOf));
  return inputs.map((input) =>
    better.has(keyOf(nameOf(input))) ? { ...input, higherIsBetter: true } : input,
  );
}

const isWorkbook = (path = '') => extname(path).toLowerCase() === '.xlsx';

function index(project: string, options: Options): Promise<void> {
  const { out, replace, signals, ratio = [], higherIsBetter = [], asOf, ...settings } = options;
  return withProject(project, async (workspace) => {
    const chosen =
      signals?.map((signal) => ({ signal })) ?? (await workspace.call('index.defaults', {})).inputs;
    const inputs = markBetter([...chosen, ...ratio], higherIsBetter);
    const { runId } = await workspace.call('index.run', { ...settings, inputs, origin: asOf });
    const format = isWorkbook(out) ? 'excel' : 'csv';
    print(await workspace.call('index.export', { runId, format, path: out, replace, forSpreadsheet: false }));
    const { headline, spreadFinding, result } = await workspace.call('index.view', { runId });
    tell(headline);
    if (spreadFinding) tell(spreadFinding);
    tell(
      `Made from ${listed(
        result.inputs.map(({ name }) => name),
        30,
      )}.`,
    );
    for (const note of result.notes) tell(note);
    for (const [reason, failed] of Map.groupBy(result.failures, (failure) => failure.reason)) {
      tell(`Members left out: ${failed.map(({ member }) => member).join('; ')}. ${reason}`);
    }
  });
}

function spread(
  project: string,
  { out, ...settings }: OutputOptions & { signal?: string; smooth?: number },
): Promise<void> {
  if (isWorkbook(out)) {
    throw new Refusal('This command writes CSV. Name a .csv file, or use "epidesk index" for a workbook.');
  }
  return withProject(
    project,
    async (workspace) =>
      print(await workspace.call('spread.export', { ...settings, path: out, forSpreadsheet: false })),
    { readOnly: true },
  );
}

export function addIndexCommands(program: Command): void {
  withOutputOptions(
    program
      .command('index')
      .description('print the Synthetic Index of the whole area and of every place, as CSV')
      .argument('<project>', 'the project file')
      .option(
        '--signals <names>',
        "what it is made from (default: chosen from the project's counts)",
        parseList,
      )
      .option('--ratio <a/b>', 'add one signal over another, such as cases/tests; may be repeated', addRatio)
      .option('--higher-is-better <names>', 'signals or ratios that fall as things get worse', parseList)
      .option('--as-of <date>', 'the last day whose data may be used (default: the latest report)', parseDay)
      .addOption(
        new Option('--filter <name>', 'how noise is removed (default: moving-average)').choices(FILTERS),
      )
      .option('--smooth <days>', "the filter's span (default: 7)", parseWholeNumber)
      .addOption(
        new Option('--view <view>', 'as-known never changes a past value (default: retrospective)').choices(
          INDEX_VIEWS,
        ),
      )
      .option(
        '--seed <number>',
        `seed for whatever uses chance (default: ${DEFAULT_SEED})`,
        parseWholeNumber,
      ),
    'write to this file, as a workbook if it ends in .xlsx',
  ).action(index);

  withOutputOptions(
    program
      .command('spread')
      .description('print the Spread Index, from 0 (one place has every case) to 100 (all alike), as CSV')
      .argument('<project>', 'the project file')
      .option('--signal <name>', 'whose shares are compared (default: cases)')
      .option(
        '--smooth <days>',
        'average the counts over this many days first (default: 1)',
        parseWholeNumber,
      ),
  ).action(spread);
}
