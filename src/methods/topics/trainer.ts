import type { Corpus } from '../../domain/corpus.ts';
import { Refusal } from '../../domain/refusal.ts';
import { FEWEST_TOPICS, MOST_TOPICS, type EpochRecord } from '../../domain/topic-views.ts';
import type { SavedModel, TopicSettings, TopicWords } from '../../domain/topics.ts';
import { seededRandom, shuffle } from '../numerics/random.ts';
import { adamStep } from './algebra.ts';
import { documentGradients, guessMixtures, updateEncoder } from './encoder.ts';
import { courseAxes, followWalk } from './infer.ts';
import { completionPerplexity } from './measures.ts';
import { createNetwork, loadBatch, modelLengths, optimiserLengths, type Network } from './network.ts';
import { PRESETS, shapeOf } from './presets.ts';
import { arraysOf, sameWords, type ModelHeader } from './saved.ts';
import { learningRate, planRounds } from './schedule.ts';
import { splitDocuments, type Split } from './split.ts';
import { start, type Embeddings } from './start.ts';
import { wordsOfBeta } from './top-words.ts';
import { MOST_STRETCHES, type Walk } from './walk.ts';
import { computeBeta, updateWords, wordGradients } from './words.ts';

interface CheckpointHeader extends ModelHeader {
  documents: number;
  rounds: number;
  history: EpochRecord[];
}

const SLICE_MILLISECONDS = 250;
/** The share of `progress` that the start stands for. */
const START_SHARE = 0.2;
/** The LSTM takes one step in a round, so it takes a longer one. */
const LSTM_RATE = 3;

function refuseIfUnfit(documents: number, words: number, topics: number): void {
  if (!Number.isInteger(topics) || topics < FEWEST_TOPICS || topics > MOST_TOPICS)
    throw new Refusal(`Choose from ${FEWEST_TOPICS} to ${MOST_TOPICS} topics.`);
  const most = Math.floor(Math.min(documents, words) / 2);
  if (documents >= 10 && topics <= most) return;
  throw new Refusal(
    `There is too little text for ${topics} topics: ${documents} different documents and ${words} recurring words. ` +
      (documents >= 10 && most >= 2
        ? `Add documents, or train a model of at most ${most} topics (--k ${most}).`
        : 'Add documents.'),
  );
}

const copied = (arrays: Record<string, Float32Array>) =>
  Object.fromEntries(Object.entries(arrays).map(([name, array]) => [name, array.slice()]));

/** Maximises the ELBO in short slices. Every random draw depends on the seed and the round alone. */
export class Trainer {
  readonly history: EpochRecord[] = [];
  private readonly corpus: Corpus;
  private readonly settings: TopicSettings;
  private readonly network: Network;
  private readonly split: Split;
  private readonly plan: ReturnType<typeof planRounds>;
  private readonly work: Generator<void>;
  /** Set once the start is over. */
  private walk?: Walk;
  /** The checkpoint that is being resumed, until it has been read. */
  private resumed?: SavedModel;
  private embeddings?: Embeddings;
  private rounds = 0;
  private midRound = false;
  private previews = 0;
  private preview: TopicWords[] = [];
  private order = { pass: -1, documents: new Int32Array() as Int32Array };

  constructor(
    corpus: Corpus,
    settings: TopicSettings,
    { embeddings, checkpoint }: { embeddings?: Embeddings; checkpoint?: SavedModel } = {},
  ) {
    this.corpus = corpus;
    this.settings = settings;
    this.split = splitDocuments(corpus);
    refuseIfUnfit(this.split.training.length, corpus.words.length, settings.topics);
    courseAxes(corpus, settings.topics);
    this.plan = planRounds(this.split.training.length, PRESETS[settings.preset]);
    this.embeddings = embeddings;
    const header = checkpoint?.header as CheckpointHeader | undefined;
    if (checkpoint && header) {
      if (header.documents !== this.split.training.length || !sameWords(header.words, corpus.words))
        throw new Refusal(
          'The documents or stop words have changed since training stopped. Train a new model.',
        );
      const { vectors, found, alpha } = checkpoint.arrays as Partial<SavedModel['arrays']>;
      if (vectors && found)
        this.embeddings = { dimensions: header.context - 1, vectors, found: Uint8Array.from(found) };
      if (alpha) this.resumed = checkpoint;
      this.rounds = header.rounds;
      this.history.push(...header.history);
    }
    const context = header?.context ?? (embeddings && embeddings.dimensions + 1);
    this.network = createNetwork(shapeOf(corpus.words.length, settings, context), corpus);
    this.work = this.train();
  }

  get finished(): boolean {
    return this.history.length >= this.plan.epochs || this.rate < PRESETS[this.settings.preset].leastRate;
  }

  get progress(): number {
    if (this.finished) return 1;
    if (!this.walk && !this.resumed) return (START_SHARE * this.previews) / (this.previews + 1);
    return START_SHARE + ((1 - START_SHARE) * this.rounds) / (this.plan.epochs * this.plan.roundsInEpoch + 1);
  }

  /** Works for a quarter of a second, or to the end of an epoch. */
  step(): void {
    const [end, epochs] = [performance.now() + SLICE_MILLISECONDS, this.history.length];
    while (!this.work.next().done && this.history.length === epochs && performance.now() < end);
  }

  /** Empty until the first topics are found. */
  topicWords(): TopicWords[] {
    return this.preview;
  }

  /** Ends the current round first. A checkpoint from during the start holds only what the start needs. */
  checkpoint(): SavedModel {
    if (this.resumed) return this.resumed;
    while (this.midRound) this.work.next();
    const header: CheckpointHeader = {
      ...this.header(),
      documents: this.split.training.length,
      rounds: this.rounds,
      history: [...this.history],
    };
    if (this.walk) return { header, arrays: copied(this.stateArrays(this.walk)) };
    const { embeddings } = this;
    return {
      header,
      arrays: embeddings
        ? { vectors: embeddings.vectors.slice(), found: Float32Array.from(embeddings.found) }
        : {},
    };
  }

  /** Ends the start and the current round first. */
  model(): SavedModel {
    while ((!this.walk || this.midRound) && !this.work.next().done);
    if (!this.walk) throw new Error('Training has ended without a model.');
    return {
      header: this.header(),
      arrays: copied(arraysOf(this.network, modelLengths(this.network.shape))),
    };
  }

  /** No tensor outlives a slice, so this only ends the work. */
  dispose(): void {
    this.work.return(undefined);
    this.midRound = false;
  }

  private get rate(): number {
    return learningRate(this.history, PRESETS[this.settings.preset]);
  }

  private header(): ModelHeader {
    const { topics, context } = this.network.shape;
    return { format: 1, words: this.corpus.words, topics, preset: this.settings.preset, context };
  }

  private stateArrays(walk?: Walk): Record<string, Float32Array> {
    const { shape } = this.network;
    return {
      ...arraysOf(this.network, { ...modelLengths(shape), ...optimiserLengths(shape) }),
      ...walk?.state,
    };
  }

  private showTopics(): void {
    this.preview = wordsOfBeta(this.network, this.corpus.words);
    this.previews++;
  }

  private restore(arrays: Record<string, Float32Array>, checkpoint: SavedModel): void {
    for (const [name, array] of Object.entries(arrays)) array.set(checkpoint.arrays[name]);
  }

  private *train(): Generator<void> {
    const { network, corpus, split, plan } = this;
    if (this.resumed) {
      this.restore(this.stateArrays(), this.resumed);
      computeBeta(network);
    } else
      for (const shown of start(network, corpus, split.training, this.settings.seed, this.embeddings)) {
        if (shown) this.showTopics();
        yield;
      }
    this.showTopics();
    const walk = yield* followWalk(network, corpus, split.training);
    if (this.resumed) this.restore(walk.state, this.resumed);
    [this.walk, this.resumed, this.embeddings] = [walk, undefined, undefined];
    // A small corpus has no documents to spare, so its schedule follows the fit to those it trains on.
    const validation = split.validation.length > 0 ? split.validation : split.training;

    while (!this.finished) {
      yield;
      this.midRound = true;
      yield* this.round(walk);
      if (this.rounds % plan.roundsInEpoch === 0) {
        computeBeta(network);
        this.showTopics();
        const perplexity = yield* completionPerplexity(network, walk, corpus, validation);
        if (!Number.isFinite(perplexity)) throw new Error('Training diverged.');
        this.history.push({ epoch: this.history.length + 1, perplexity });
      }
      this.midRound = false;
    }
  }

  private batchAt(step: number): Int32Array {
    const { training } = this.split;
    const { batch } = this.plan;
    const batches = Math.floor(training.length / batch);
    const pass = Math.floor(step / batches);
    if (pass !== this.order.pass)
      this.order = {
        pass,
        documents: shuffle(training.slice(), seededRandom(this.settings.seed, 'pass', pass)),
      };
    return this.order.documents.subarray((step % batches) * batch).subarray(0, batch);
  }

  private *round(walk: Walk): Generator<void> {
    const { network, plan, rate } = this;
    const documents = this.split.training.length;
    const random = seededRandom(this.settings.seed, 'round', this.rounds);
    computeBeta(network, random);
    for (let step = this.rounds * plan.steps; step < (this.rounds + 1) * plan.steps; step++) {
      const batch = this.batchAt(step);
      loadBatch(network, this.corpus, batch);
      const eta = walk.etaOf(batch);
      walk.observe(batch, documentGradients(network, eta, guessMixtures(network, eta), random).means);
      updateEncoder(network, rate, step + 1);
      yield;
    }
    this.rounds++;
    wordGradients(network, plan.steps * plan.batch, documents);
    updateWords(network, rate, this.rounds);
    yield;
    const stretches = shuffle(Int32Array.from(walk.stretches.keys()), random);
    walk.gradients(stretches.subarray(0, MOST_STRETCHES), documents, random);
    network.algebra.adam(
      network.lstm,
      network.lstmMoments,
      network.lstmGradient,
      adamStep(LSTM_RATE * rate, this.rounds, network.lstmGradient),
    );
  }
}
