import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_SEED } from '../domain/forecast.ts';
import { Refusal } from '../domain/refusal.ts';
import { SWEPT_TOPICS, TOPIC_MODEL_EXTENSION, type TopicLabel } from '../domain/topic-views.ts';
import { DEFAULT_TOPICS, TOPIC_PRESETS, type TopicSettings } from '../domain/topics.ts';
import { counted } from '../domain/words.ts';
import type { Workspace } from '../main/operations/index.ts';
import { parseList, parsePair, parseWholeNumber, withOutputOptions, type OutputOptions } from './options.ts';
import { print, tell } from './output.ts';
import { describeModel, json, sweepText, topicsJson, topicsText } from './topics-output.ts';
import { withProject } from './workspace.ts';

type Change = Partial<TopicLabel> & { topic: number };

interface Options extends OutputOptions {
  on?: string;
  k?: number;
  seed?: number;
  preset?: TopicSettings['preset'];
  embeddings?: string;
  json?: boolean;
  model?: number;
  sweep?: number[] | true;
  name?: Change[];
  theme?: Change[];
  noise?: number[];
  notNoise?: number[];
  acceptOffered?: boolean;
  annotator?: string;
  settle?: { topic: number; madeBy: string }[];
  apply?: boolean;
  typical?: number;
  mixtures?: boolean;
  courses?: boolean;
  export?: string;
  import?: string;
  list?: boolean;
  remove?: number;
}

const TRAINING = ['k', 'seed', 'preset', 'embeddings'] as const;
const LABELS = ['name', 'theme', 'noise', 'notNoise', 'acceptOffered', 'settle'] as const;
const USES = [...LABELS, 'apply', 'typical', 'mixtures', 'courses', 'export'] as const;

const parseNumbers = (text: string) => parseList(text).map(parseWholeNumber);

function parseChange(field: 'name' | 'theme' | 'madeBy') {
  return (text: string, earlier: object[] = []): object[] => {
    if (!/^\s*\d+\s*=/.test(text))
      throw new InvalidArgumentError('Give a topic’s number first, as in 3=Schools.');
    const [topic, value] = parsePair(text);
    return [...earlier, { topic: parseWholeNumber(topic), [field]: value }];
  };
}

/** Options that use a model mean the latest one, unless settings or a number say which. Anything else trains. */
async function chooseModel(workspace: Workspace, options: Options): Promise<number> {
  const { on, k, seed, preset, embeddings } = options;
  const given = (names: readonly (keyof Options)[]) => names.some((name) => options[name] !== undefined);
  if (options.import) return (await workspace.call('topics.import', { path: options.import })).modelId;
  if (options.model !== undefined) return options.model;
  if (given(USES) && !given(TRAINING)) {
    const models = await workspace.call('topics.list', {});
    const own = models.find(({ collection }) => collection.toLowerCase() === on?.trim().toLowerCase());
    if (models.length > 0) return (own ?? models[0]).id;
    if (given(LABELS))
      throw new Refusal('There are no topics to name yet. Run "epidesk topics" on the project first.');
  }
  return (await workspace.call('topics.train', { collection: on, topics: k, seed, preset, path: embeddings }))
    .modelId;
}

async function label(workspace: Workspace, modelId: number, options: Options): Promise<void> {
  const { name = [], theme = [], noise = [], notNoise = [], settle = [], annotator } = options;
  const changes: Change[] = [
    ...name,
    ...theme,
    ...noise.map((topic) => ({ topic, noise: true })),
    ...notNoise.map((topic) => ({ topic, noise: false })),
  ];
  if (options.acceptOffered)
    tell(
      `${counted(await workspace.call('topics.acceptOffered', { modelId, annotator }), 'topic')} took an earlier label.`,
    );
  // The highest number goes first: if there is no such topic, nothing has been named.
  for (const change of changes.sort((one, other) => other.topic - one.topic))
    await workspace.call('topics.name', { modelId, annotator, ...change });
  for (const choice of settle) await workspace.call('teams.settleTopic', { modelId, ...choice });
}

async function useModel(workspace: Workspace, options: Options): Promise<void> {
  const { on: collection, out, replace } = options;
  const modelId = await chooseModel(workspace, options);
  const subject = { modelId, collection };
  if (options.apply || collection !== undefined) await workspace.call('topics.apply', subject);
  await label(workspace, modelId, options);
  if (options.export) await workspace.call('topics.export', { modelId, path: options.export, replace });
  if (options.mixtures || options.courses) {
    const table = options.mixtures ? 'mixtures' : 'courses';
    print(await workspace.call('topics.table', { ...subject, table, path: out, replace }));
  } else if (options.typical !== undefined) {
    const articles = await workspace.call('topics.typical', { ...subject, topic: options.typical });
    const lines = articles.map(({ givenId, text }) => `${givenId}\t${text.split('\n')[0].slice(0, 200)}\n`);
    await deliver(workspace, options, options.json ? json({ articles }) : lines.join(''));
  }
  const view = await workspace.call('topics.view', subject);
  if (
    options.mixtures ||
    options.courses ||
    options.typical !== undefined ||
    (options.export && !options.json)
  )
    tell(describeModel(view.model));
  else await deliver(workspace, options, options.json ? topicsJson(view) : topicsText(view));
  if (view.application?.unread)
    tell(`None of the model’s words are in ${counted(view.application.unread, 'document')}.`);
}

async function deliver(workspace: Workspace, { out, replace }: Options, text: string): Promise<void> {
  if (out === undefined) return print(text);
  await workspace.call('text.save', { path: out, replace, text });
}

async function topics(workspace: Workspace, options: Options): Promise<void> {
  const { on: collection, sweep, preset, seed, remove } = options;
  if (remove !== undefined) {
    await workspace.call('topics.remove', { modelId: remove });
    tell(`Topic model ${remove} is removed.`);
  } else if (options.list) {
    const models = await workspace.call('topics.list', {});
    const lines = models.map((model) => `${describeModel(model)}\n`);
    await deliver(workspace, options, options.json ? json({ models }) : lines.join(''));
  } else if (sweep) {
    const candidates = sweep === true ? undefined : sweep;
    const result = await workspace.call('topics.sweep', { collection, candidates, preset, seed });
    await deliver(workspace, options, options.json ? json(result) : sweepText(result));
  } else await useModel(workspace, options);
}

export function addTopicsCommand(program: Command): void {
  const numbered = (flags: string, help: string) => new Option(flags, help).argParser(parseWholeNumber);
  const anyModel = [...TRAINING, ...USES, 'model', 'import'];
  const command = program
    .command('topics')
    .description('learn the topics of a collection of documents, name them, and use them')
    .argument('<project>', 'the project file')
    .option('--on <name>', 'the collection (default: the only one)')
    .option('--json', 'print JSON')
    .optionsGroup('Training (the same settings resume or reuse their model):')
    .option('--k <count>', `how many topics (default: ${DEFAULT_TOPICS})`, parseWholeNumber)
    .option(
      '--seed <number>',
      `the same seed gives the same topics (default: ${DEFAULT_SEED})`,
      parseWholeNumber,
    )
    .addOption(new Option('--preset <name>', 'the model’s sizes').choices(TOPIC_PRESETS))
    .option('--embeddings <file>', 'word2vec or GloVe vectors (default: learnt from the documents)')
    .addOption(
      new Option('--sweep [counts]', `compare numbers of topics and recommend one (default: ${SWEPT_TOPICS})`)
        .argParser(parseNumbers)
        .conflicts(['k', 'embeddings', ...USES, 'model', 'import']),
    )
    .optionsGroup('Using a model (the latest, unless --model or training settings say which):')
    .addOption(numbered('--model <number>', 'a stored model, as it stands').conflicts([...TRAINING]))
    .option('--name <topic=name>', 'name a topic; may be repeated', parseChange('name'))
    .option('--theme <topic=theme>', 'put a topic in a theme; may be repeated', parseChange('theme'))
    .option('--noise <topics>', 'mark topics as noise', parseNumbers)
    .option('--not-noise <topics>', 'take that mark away', parseNumbers)
    .option('--accept-offered', 'take the labels of matching topics in earlier models')
    .option('--annotator <name>', 'sign these names, for a team (default: unsigned)')
    .option(
      '--settle <topic=annotator>',
      'keep this person’s name among a topic’s rivals',
      parseChange('madeBy'),
    )
    .option('--apply', 'find the topics of new documents, without retraining')
    .addOption(
      numbered('--typical <topic>', 'print a topic’s most typical articles').conflicts([
        'mixtures',
        'courses',
      ]),
    )
    .addOption(new Option('--mixtures', 'print each document’s topics as CSV').conflicts(['courses', 'json']))
    .addOption(new Option('--courses', 'print each place’s topics by week as CSV').conflicts('json'))
    .option('--export <file>', `save the model and its names as one .${TOPIC_MODEL_EXTENSION} file`)
    .addOption(new Option('--import <file>', 'add an exported model').conflicts([...TRAINING, 'model']))
    .addOption(new Option('--list', 'list the stored models').conflicts([...anyModel, 'sweep']))
    .addOption(
      numbered('--remove <number>', 'remove a model and its names').conflicts([...anyModel, 'sweep', 'list']),
    )
    .optionsGroup('Output:');
  withOutputOptions(command).action((project: string, options: Options) =>
    withProject(project, (workspace) => topics(workspace, options)),
  );
}
