import type { Database } from 'better-sqlite3';
import { Refusal } from '../domain/refusal.ts';
import { counted } from '../domain/words.ts';
import { requireMemory } from '../formats/memory.ts';
import { readBlocks, readCollections, readDocumentColumn } from '../main/store/read/documents.ts';
import { readLabelledDocuments } from '../main/store/read/labels.ts';
import { readMixtures, readSavedModel } from '../main/store/read/topics.ts';
import { NONE } from '../domain/corpus.ts';
import type { Examples } from '../methods/classify/models.ts';
import { columnOf } from '../methods/numerics/precision-recall.ts';
import { topicEmbeddings } from '../methods/topics/saved.ts';

const FEWEST_EXAMPLES = 10;
/** The text, its terms and their weights. */
const BYTES_PER_CHARACTER = 20;

/** Labelled documents without their texts. */
export interface Labelled {
  collectionId: number;
  labels: string[];
  documents: { id: number; group: number; day: number | null; placeId: number; marks: Uint8Array }[];
}

/** Labels that no document has are left out, since nothing can be learnt of them. */
export function loadLabelled(database: Database, collectionId: number): Labelled {
  const { labels, documentIds, marks } = readLabelledDocuments(database, collectionId);
  const used = [...labels.keys()].filter((label) => columnOf(marks, label, labels.length).includes(1));
  if (used.length === 0) {
    const { name } = readCollections(database).find(({ id }) => id === collectionId)!;
    throw new Refusal(
      `No document in ${name} has a label. Label some, or import a file with labels (--column labels=HEADER).`,
    );
  }
  const documents: Labelled['documents'] = [];
  for (const { firstId, days, placeIds, originalIds } of readBlocks(database, collectionId))
    for (let row = documents.length; documentIds[row] < firstId + days.length; row++) {
      const at = documentIds[row] - firstId;
      documents.push({
        id: documentIds[row],
        group: originalIds[at],
        day: days[at] === NONE ? null : days[at],
        placeId: placeIds[at],
        marks: Uint8Array.from(used, (label) => marks[row * labels.length + label]),
      });
    }
  return { collectionId, labels: used.map((label) => labels[label]), documents };
}

export function refuseTooFew({ documents }: Labelled): void {
  const different = new Set(documents.map(({ group }) => group)).size;
  if (different < FEWEST_EXAMPLES)
    throw new Refusal(
      `A classifier needs ${FEWEST_EXAMPLES} different labelled documents to learn from, and would have ${counted(different, 'document')}. Label more.`,
    );
}

/** The mixtures of some of a collection's documents, whose ids rise. */
export function loadMixtures(
  database: Database,
  modelId: number,
  collectionId: number,
  ids: ArrayLike<number>,
) {
  const { documentIds, mixtures } = readMixtures(database, modelId, collectionId);
  const topics = mixtures.length / documentIds.length;
  const chosen = new Float32Array(new SharedArrayBuffer(4 * ids.length * topics));
  for (let row = 0, at = 0; row < ids.length; row++) {
    at = documentIds.indexOf(ids[row], at);
    if (at < 0) throw new Refusal('Documents were added meanwhile. Try again.');
    chosen.set(mixtures.subarray(at * topics, (at + 1) * topics), row * topics);
  }
  return chosen;
}

export function loadExamples(
  database: Database,
  { collectionId, labels, documents }: Labelled,
  modelId?: number,
): Examples {
  const ids = documents.map(({ id }) => id);
  const texts = readDocumentColumn(database, 'text', ids);
  requireMemory(
    BYTES_PER_CHARACTER * texts.reduce((sum, { length }) => sum + length, 0),
    `Learning from ${counted(ids.length, 'labelled document')}`,
    'Import a part of them as a collection of its own, and train on that.',
  );
  return {
    labels,
    texts,
    groups: documents.map(({ group }) => group),
    marks: Uint8Array.from(documents.flatMap(({ marks }) => [...marks])),
    ...(modelId !== undefined && {
      mixtures: loadMixtures(database, modelId, collectionId, ids),
      embeddings: topicEmbeddings(readSavedModel(database, modelId)),
    }),
  };
}
