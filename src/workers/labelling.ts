import type { Database } from 'better-sqlite3';
import { DEFAULT_SEED } from '../domain/forecast.ts';
import {
  closesArticle,
  ownDecisions,
  standingDecisions,
  type PastDecision,
  type QueuedArticle,
} from '../domain/labelling.ts';
import { csvText } from '../formats/exports/csv.ts';
import { readProject } from '../main/store/read/connection.ts';
import { findDocuments, readBlocks, readDocumentColumn } from '../main/store/read/documents.ts';
import { readDecisions, readLabelledDocuments } from '../main/store/read/labels.ts';
import { MOST_EXAMPLES, POOL_SIZE, rankCandidates, samplePool } from '../methods/labelling/queue.ts';
import { seededRandom } from '../methods/numerics/random.ts';

const LEAST_SUGGESTED = 0.3;
const FIRST_POOL_SIZE = 100;
const EXCERPT_LENGTH = 140;
const HISTORY_PAGE = 50;

interface Collection {
  project: string;
  collectionId: number;
}

interface Request extends Collection {
  annotator: string;
  isBatch: boolean;
  count: number;
}

/** The first of each group of near-duplicates of which none is closed. In a batch every article stands alone. */
function openIds(database: Database, { collectionId, annotator, isBatch }: Request): number[] {
  const closed = new Set(
    standingDecisions(readDecisions(database, collectionId))
      .filter((decision) => closesArticle(decision, annotator, isBatch))
      .map(({ documentId }) => documentId),
  );
  const blocks = [...readBlocks(database, collectionId)];
  if (!isBatch)
    for (const { firstId, originalIds } of blocks)
      for (let at = 0; at < originalIds.length; at++)
        if (originalIds[at] !== firstId + at && closed.has(firstId + at)) closed.add(originalIds[at]);
  const open = [];
  for (const { firstId, originalIds } of blocks)
    for (let at = 0; at < originalIds.length; at++)
      if ((isBatch || originalIds[at] === firstId + at) && !closed.has(firstId + at)) open.push(firstId + at);
  return open;
}

/** A few typical articles, without suggestions, to label while the first order is learnt. */
export function begin(request: Request): QueuedArticle[] {
  const { pool, candidates } = readProject(request.project, (database) => {
    const open = openIds(database, request);
    const length = Math.min(open.length, FIRST_POOL_SIZE);
    const pool = Array.from({ length }, (_, at) => open[Math.floor((at * open.length) / length)]);
    return { pool, candidates: readDocumentColumn(database, 'text', pool) };
  });
  const noExamples = { texts: [], marks: new Uint8Array(), labelCount: 0 };
  return rankCandidates(noExamples, candidates, request.count).map(({ candidate }) => ({
    documentId: pool[candidate],
    suggestions: [],
  }));
}

export function learn(request: Request): QueuedArticle[] {
  const { labels, examples, pool, candidates } = readProject(request.project, (database) => {
    const { labels, documentIds, marks } = readLabelledDocuments(database, request.collectionId);
    const random = seededRandom(DEFAULT_SEED, 'queue', documentIds.length);
    const rows = samplePool(documentIds.keys(), MOST_EXAMPLES, random);
    const pool = samplePool(openIds(database, request), POOL_SIZE, random);
    const examples = {
      texts: readDocumentColumn(
        database,
        'text',
        rows.map((row) => documentIds[row]),
      ),
      marks: Uint8Array.from(
        rows.flatMap((row) => labels.map((_, label) => marks[row * labels.length + label])),
      ),
      labelCount: labels.length,
    };
    return { labels, examples, pool, candidates: readDocumentColumn(database, 'text', pool) };
  });
  return rankCandidates(examples, candidates, request.count).map(({ candidate, probabilities }) => ({
    documentId: pool[candidate],
    suggestions: probabilities
      .map((probability, label) => ({ name: labels[label], probability }))
      .filter(({ probability }) => probability >= LEAST_SUGGESTED)
      .sort((one, other) => other.probability - one.probability),
  }));
}

export function history(input: Collection & { annotator: string; onlySkipped: boolean; offset: number }) {
  const { collectionId, annotator, offset } = input;
  return readProject(input.project, (database) => {
    const all = ownDecisions(readDecisions(database, collectionId, { annotator }));
    const skipped = all.filter(({ outcome }) => outcome === 'skipped');
    const shown = input.onlySkipped ? skipped : all;
    const page = shown.slice(offset, offset + HISTORY_PAGE);
    const texts = readDocumentColumn(
      database,
      'text',
      page.map(({ documentId }) => documentId),
    );
    return {
      labelled: all.length - skipped.length,
      skipped: skipped.length,
      decisions: page.map((decision, at): PastDecision => ({
        ...decision,
        excerpt: texts[at].slice(0, EXCERPT_LENGTH),
      })),
      nextOffset: offset + page.length < shown.length ? offset + page.length : null,
    };
  });
}

/** One row for each label of each standing decision, and one for a decision without labels. */
export function decisionsCsv({ project, collectionId }: Collection): string {
  return readProject(project, (database) => {
    const decisions = standingDecisions(readDecisions(database, collectionId));
    const ids = readDocumentColumn(
      database,
      'given_id',
      decisions.map(({ documentId }) => documentId),
    );
    const rows = decisions.flatMap(({ annotator, madeAt, outcome, labels, note }, at) =>
      (labels.length > 0 ? labels : [{ name: '' }]).map(({ name, change = '' }) => [
        ids[at],
        annotator,
        madeAt,
        outcome,
        name,
        change,
        note,
      ]),
    );
    return csvText([['id', 'annotator', 'made_at', 'outcome', 'label', 'change', 'note'], ...rows]);
  });
}

export function find({ project, collectionId, givenId }: Collection & { givenId: string }): number[] {
  return readProject(project, (database) => findDocuments(database, collectionId, givenId));
}
