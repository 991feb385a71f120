import { once } from 'node:events';
import { Option, type Command } from 'commander';
import { CLASSIFIERS, type ClassifierName } from '../domain/classify.ts';
import { SPLITS, type Split } from '../domain/label-comparison.ts';
import { counted, formatSigned } from '../domain/words.ts';
import type { Workspace } from '../main/operations/index.ts';
import { comparisonText, lastComparison } from './label-comparison.ts';
import { parseWholeNumber, withOutputOptions, type OutputOptions } from './options.ts';
import { print, tell, textTable } from './output.ts';
import { json } from './topics-output.ts';
import { withProject } from './workspace.ts';

interface Options extends OutputOptions {
  train?: string;
  on?: string;
  model?: ClassifierName;
  compare?: boolean;
  last?: boolean;
  split?: Split;
  seeds?: number;
  heatMap?: boolean;
  explain?: string;
  json?: boolean;
}

/** What was asked for in place of probabilities, as data and as text. */
async function describe(workspace: Workspace, options: Options): Promise<[object, string] | undefined> {
  const { train, on, split, seeds } = options;
  if (options.compare) {
    const comparison = options.last
      ? await lastComparison(workspace, 'document')
      : await workspace.call('classify.compare', { train, test: on, split, seeds });
    return [comparison, comparisonText(comparison)];
  }
  if (options.heatMap) {
    const map = await workspace.call('classify.heatMap', { train });
    const rows = map.topics.map(({ id, name }, topic) => [
      `${id} ${name}`,
      ...map.weights[topic].map(formatSigned),
    ]);
    return [map, textTable({ headers: ['Topic', ...map.labels], rows })];
  }
  if (options.explain === undefined) return undefined;
  const documentId = await workspace.call('labelling.find', { collection: on, givenId: options.explain });
  const explanation = await workspace.call('classify.explain', { train, documentId });
  const lines = explanation.labels.map(
    ({ name, probability, words, topics }) =>
      `${name}: ${probability.toFixed(3)}\n  Words: ${words.map(({ word }) => word).join(', ')}\n  Topics: ${topics.map(({ name }) => name).join('; ')}\n`,
  );
  return [explanation, lines.join('')];
}

async function classify(workspace: Workspace, options: Options): Promise<void> {
  const { train, on, model, out: path, replace } = options;
  const described = await describe(workspace, options);
  if (described) {
    const text = options.json ? json(described[0]) : described[1];
    if (path === undefined) print(text);
    else await workspace.call('text.save', { path, replace, text });
    return;
  }
  const { pages, notes, documents, trainedOn } = await workspace.call('classify.run', { train, on, model });
  notes.forEach(tell);
  tell(
    `Classified ${counted(documents, 'document')}, after learning from ${counted(trainedOn, 'labelled one')}.`,
  );
  if (path !== undefined)
    return workspace.call('classify.export', { on, path, replace, forSpreadsheet: false });
  for (let page = 0; page < pages; page++) {
    print(await workspace.call('classify.table', { on, page }));
    // A reader that has left, such as `head`, ends the wait with an error.
    if (process.stdout.writableNeedDrain && !(await once(process.stdout, 'drain').catch(() => false))) return;
  }
}

export function addClassifyCommand(program: Command): void {
  const command = program
    .command('classify')
    .description('learn labels from labelled documents, and print every document’s probabilities as CSV')
    .argument('<project>', 'the project file')
    .option('--train <name>', 'the labelled collection (default: the only one)')
    .option('--on <name>', 'the collection to classify; with --compare, a labelled one to test on')
    .addOption(
      new Option('--model <name>', 'the classifier')
        .choices(CLASSIFIERS)
        .conflicts(['compare', 'heatMap', 'explain', 'json']),
    )
    .addOption(
      new Option('--compare', 'score every classifier on held-out documents').conflicts([
        'heatMap',
        'explain',
      ]),
    )
    .addOption(
      new Option('--split <kind>', 'how to hold them out (default: forward)')
        .choices(SPLITS)
        .conflicts('on')
        .implies({ compare: true }),
    )
    .addOption(
      new Option('--seeds <count>', 'how often to train each (default: 3)')
        .argParser(parseWholeNumber)
        .implies({ compare: true }),
    )
    .addOption(
      new Option('--last', 'print the latest comparison again')
        .conflicts(['train', 'on', 'split', 'seeds'])
        .implies({ compare: true }),
    )
    .addOption(new Option('--heat-map', 'print each topic’s weight for each label').conflicts('explain'))
    .option('--explain <id>', 'print the words and topics behind one document’s labels')
    .option('--json', 'print a comparison, heat map or explanation as JSON');
  withOutputOptions(command).action((project: string, options: Options) => {
    if (options.json && !options.compare && !options.heatMap && options.explain === undefined)
      command.error('Probabilities are printed as CSV. --json goes with --compare, --heat-map or --explain.');
    return withProject(project, (workspace) => classify(workspace, options));
  });
}
