import type { Database } from 'better-sqlite3';
import { DEFAULT_SEED } from '../domain/forecast.ts';
import { closesArticle, standingDecisions, type QueuedArticle } from '../domain/labelling.ts';
import { csvText } from '../formats/exports/csv.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readBlocks } from '../main/store/read/documents.ts';
import { findDocuments, readGivenIds, readTexts } from '../main/store/read/labelling.ts';
import { readDecisions, readLabelledDocuments } from '../main/store/read/labels.ts';
import { MOST_EXAMPLES, POOL_SIZE, rankCandidates, samplePool } from '../methods/labelling/queue.ts';
import { seededRandom } from '../methods/numerics/random.ts';

const LEAST_SUGGESTED = 0.3;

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
function* openIds(database: Database, { collectionId, annotator, isBatch }: Request): Generator<number> {
  const closed = new Set(
    standingDecisions(readDecisions(database, collectionId, {}))
      .filter((decision) => closesArticle(decision, annotator, isBatch))
      .map(({ documentId }) => documentId),
  );
  const blocks = [...readBlocks(database, collectionId)];
  if (!isBatch)
    for (const { firstId, originalIds } of blocks)
      originalIds.forEach((original, at) => closed.has(firstId + at) && closed.add(original));
  for (const { firstId, originalIds } of blocks)
    for (let at = 0; at < originalIds.length; at++)
      if ((isBatch || originalIds[at] === firstId + at) && !closed.has(firstId + at)) yield firstId + at;
}

export function learn(request: Request): QueuedArticle[] {
  const { labels, examples, pool, candidates } = readProject(request.project, (database) => {
    const { labels, documentIds, marks } = readLabelledDocuments(database, request.collectionId);
    const random = seededRandom(DEFAULT_SEED, 'queue', documentIds.length);
    const rows = samplePool(documentIds.keys(), MOST_EXAMPLES, random);
    const pool = samplePool(openIds(database, request), POOL_SIZE, random);
    const examples = {
      texts: readTexts(
        database,
        rows.map((row) => documentIds[row]),
      ),
      marks: Uint8Array.from(
        rows.flatMap((row) => labels.map((_, label) => marks[row * labels.length + label])),
      ),
      labelCount: labels.length,
    };
    return { labels, examples, pool, candidates: readTexts(database, pool) };
  });
  return rankCandidates(examples, candidates, request.count).map(({ candidate, probabilities }) => ({
    documentId: pool[candidate],
    suggestions: probabilities
      .map((probability, label) => ({ name: labels[label], probability }))
      .filter(({ probability }) => probability >= LEAST_SUGGESTED)
      .sort((one, other) => other.probability - one.probability),
  }));
}

/** One row for each label of each standing decision, and one for a decision without labels. */
export function decisionsCsv({ project, collectionId }: Collection): string {
  return readProject(project, (database) => {
    const decisions = standingDecisions(readDecisions(database, collectionId, {}));
    const ids = readGivenIds(
      database,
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
