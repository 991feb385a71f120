import { Option, type Command } from 'commander';
import { CHANGES, type LabelDecision } from '../domain/labels.ts';
import { Refusal } from '../domain/refusal.ts';
import { parseWholeNumber, withOutputOptions, type OutputOptions } from './options.ts';
import { print, tell } from './output.ts';
import { withProject } from './workspace.ts';

interface LabelOptions extends OutputOptions {
  on?: string;
  next?: number;
  blind?: boolean;
  document?: string;
  labels?: string;
  skip?: boolean;
  settle?: boolean;
  note?: string;
  annotator?: string;
  undo?: boolean;
  export?: boolean;
}

/** "A:lifted,B". A label's own name may hold commas, so the longest run of parts that names one is taken. */
export function parseLabels(text: string, names: string[]): LabelDecision['labels'] {
  const keyOf = (name: string) => name.replaceAll(/\s*,\s*/g, ',').toLowerCase();
  const known = new Map(names.map((name) => [keyOf(name), name]));
  const parts = text
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
  const labels: LabelDecision['labels'] = [];
  while (parts.length > 0) {
    const runs = parts.map((_, last) => {
      const run = parts.slice(0, last + 1).join(',');
      const change = CHANGES.find((one) => run.toLowerCase().endsWith(`:${one}`));
      return { name: change ? run.slice(0, -change.length - 1).trim() : run, change };
    });
    const last = Math.max(
      0,
      runs.findLastIndex(({ name }) => known.has(keyOf(name))),
    );
    labels.push({ ...runs[last], name: known.get(keyOf(runs[last].name)) ?? runs[last].name });
    parts.splice(0, last + 1);
  }
  return labels.length === 1 && keyOf(labels[0].name) === 'none' && !known.has('none') ? [] : labels;
}

export function addLabelCommand(program: Command): void {
  const alone = (flags: string, text: string, ...others: string[]) =>
    new Option(flags, text).conflicts(others);
  withOutputOptions(
    program
      .command('label')
      .description('list the articles most worth labelling, record a decision, or export decisions')
      .argument('<project>', 'the project file')
      .option('--on <name>', 'which collection (default: the only one)')
      .option('--annotator <name>', 'who decides')
      .addOption(
        alone(
          '--next <count>',
          'list this many articles as CSV (default: 10)',
          'document',
          'undo',
          'export',
        ).argParser(parseWholeNumber),
      )
      .option('--blind', 'list them without suggestions')
      .addOption(alone('--document <id>', 'the article to decide on, by its imported id', 'undo', 'export'))
      .option('--labels <names>', 'with commas between, or "none"; add :new, :changed or :lifted to a name')
      .addOption(alone('--skip', 'skip the article', 'labels'))
      .addOption(
        alone('--settle', 'make the labels outrank what annotators said', 'skip', 'next', 'undo', 'export'),
      )
      .option('--note <text>', 'a note on the decision')
      .addOption(alone('--undo', "withdraw the annotator's latest decision", 'export'))
      .option('--export', 'write all standing decisions as CSV'),
    'write the export to this file, not to standard output',
  ).action((project: string, options: LabelOptions) => {
    const { on: collection, annotator = '', document, labels, skip, note, out: path, replace } = options;
    if (
      (document !== undefined) !== (labels !== undefined || skip === true) ||
      ((note || options.settle) && !document)
    )
      throw new Refusal('A decision needs --document, and either --labels or --skip.');
    if ((document !== undefined || options.undo) && !annotator.trim())
      throw new Refusal('Say who decides, with --annotator NAME.');
    if (path && !options.export) throw new Refusal('--out goes with --export.');
    return withProject(
      project,
      async (workspace) => {
        if (options.export) print(await workspace.call('labelling.export', { collection, path, replace }));
        else if (options.undo) {
          const { documentId } = await workspace.call('labelling.undo', { collection, annotator });
          const [{ givenId }] = await workspace.call('documents.read', { ids: [documentId] });
          tell(`Withdrew the decision on ${givenId}.`);
        } else if (document !== undefined) {
          const names = (await workspace.call('labels.scheme', { collection })).map(({ name }) => name);
          const decision = {
            collection,
            annotator,
            note,
            documentId: await workspace.call('labelling.find', { collection, givenId: document }),
            labels: parseLabels(labels ?? '', names),
          };
          if (options.settle) await workspace.call('teams.settle', decision);
          else
            await workspace.call('labelling.decide', { ...decision, outcome: skip ? 'skipped' : 'labelled' });
          tell(`Saved the decision on ${document}.`);
        } else {
          const count = options.next ?? 10;
          const next = await workspace.call('labelling.next', {
            collection,
            annotator: options.annotator,
            count,
            fresh: true,
          });
          const { csvText } = await import('../formats/exports/csv.ts');
          const rows = next.map(({ givenId, suggestions, text }) => [
            givenId,
            options.blind ? '' : suggestions.map(({ name }) => name).join('; '),
            text,
          ]);
          print(csvText([['id', 'suggested', 'text'], ...rows]));
        }
      },
      { readOnly: options.export },
    );
  });
}
