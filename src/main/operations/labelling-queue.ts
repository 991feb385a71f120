import {
  closesArticle,
  RELEARN_AFTER,
  standingDecisions,
  type QueuedArticle,
} from '../../domain/labelling.ts';
import { readQueue, writeQueue } from '../store/labelling.ts';
import { readDecisions } from '../store/read/labels.ts';
import { isBatchCollection } from '../store/read/teams.ts';
import type { Store } from '../store/store.ts';
import type { Session } from './session.ts';

/** Enough to label from while the next order is learnt. */
const QUEUE_LENGTH = 100;

/** In a larger collection, learning an order takes long enough to be felt. */
const QUICKLY_LEARNT_DOCUMENTS = 2000;

const queues = new WeakMap<Store, Map<string, Queue>>();

/** One person's order of articles in one collection. It is served from the project, and learnt in a worker. */
export class Queue {
  readonly #session: Session;
  readonly #store: Store;
  readonly #collectionId: number;
  readonly #annotator: string;
  #learning: Promise<void> | undefined;
  /** An order from an earlier sitting is served, but learnt again at once. */
  #unlearnt = Infinity;

  static of(session: Session, collectionId: number, annotator: string): Queue {
    const known = queues.get(session.store) ?? new Map<string, Queue>();
    const key = `${collectionId} ${annotator}`;
    if (!known.has(key)) known.set(key, new Queue(session, collectionId, annotator));
    queues.set(session.store, known);
    return known.get(key)!;
  }

  private constructor(session: Session, collectionId: number, annotator: string) {
    this.#session = session;
    this.#store = session.store;
    this.#collectionId = collectionId;
    this.#annotator = annotator;
  }

  noteDecision(): void {
    this.#unlearnt++;
  }

  async next(count: number, fresh: boolean): Promise<QueuedArticle[]> {
    if (!fresh) {
      if (this.#needsBeginning(count)) await this.#order('labelling.begin', RELEARN_AFTER);
      const ready = this.#open(count);
      if (ready.length === count) {
        // A failure here is met again, and reported, when the queue runs out.
        if (this.#unlearnt >= RELEARN_AFTER) this.#learn(count).catch(() => {});
        return ready;
      }
    }
    // An order that is under way may predate the latest decisions.
    await this.#learning;
    await this.#learn(count);
    return this.#open(count);
  }

  #needsBeginning(count: number): boolean {
    const { documents } = this.#session.summary.collections.find(({ id }) => id === this.#collectionId)!;
    const isFirst = this.#unlearnt === Infinity && count <= RELEARN_AFTER;
    return isFirst && documents > QUICKLY_LEARNT_DOCUMENTS && this.#open(count).length < count;
  }

  #open(count: number): QueuedArticle[] {
    const { database } = this.#store;
    const isBatch = isBatchCollection(database, this.#collectionId);
    const isOpen = ({ documentId }: QueuedArticle) =>
      !standingDecisions(readDecisions(database, this.#collectionId, { documentId })).some((decision) =>
        closesArticle(decision, this.#annotator, isBatch),
      );
    return readQueue(database, this.#collectionId, this.#annotator)
      .values()
      .filter(isOpen)
      .take(count)
      .toArray();
  }

  #learn(count: number): Promise<void> {
    if (this.#learning) return this.#learning;
    this.#unlearnt = 0;
    this.#learning = this.#order('labelling.learn', Math.max(count, QUEUE_LENGTH)).finally(
      () => (this.#learning = undefined),
    );
    return this.#learning;
  }

  async #order(task: 'labelling.begin' | 'labelling.learn', count: number): Promise<void> {
    const { database, path } = this.#store;
    const articles = await this.#session.jobs.pool.run(task, {
      project: path,
      collectionId: this.#collectionId,
      annotator: this.#annotator,
      isBatch: isBatchCollection(database, this.#collectionId),
      count,
    });
    if (!database.open) return;
    writeQueue(database, this.#collectionId, this.#annotator, articles);
    this.#store.fold();
  }
}
