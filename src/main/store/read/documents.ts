import type { Database } from 'better-sqlite3';
import type {
  CollectionSummary,
  DocumentBlock,
  RepeatKeys,
  StoredDocument,
  TermBlock,
} from '../../../domain/collection.ts';
import { NONE } from '../../../domain/corpus.ts';
import { arrayOf, daysOf, parseStored } from './blobs.ts';
import { MalformedValue } from './failures.ts';

const PLACING = 'first_id AS firstId, days, place_ids AS placeIds, original_ids AS originalIds';
type Row = { firstId: number } & Record<
  Exclude<keyof (DocumentBlock & TermBlock & RepeatKeys), 'firstId'>,
  Uint8Array
>;

function blockRows<Columns = Row>(
  database: Database,
  collectionId: number,
  columns: string,
): Iterable<Columns> {
  return database
    .prepare<[number], Columns>(
      `SELECT ${columns} FROM document_blocks WHERE collection_id = ? AND import_id IN published_imports ORDER BY first_id`,
    )
    .iterate(collectionId);
}

/** Not copied as in `arrayOf`: these columns are most of a search's work, and each comes in a buffer of its own. */
function viewOf<Numbers>(
  Type: { new (buffer: ArrayBufferLike, start: number, length: number): Numbers; BYTES_PER_ELEMENT: number },
  { buffer, byteOffset, length }: Uint8Array,
): Numbers {
  if (length % Type.BYTES_PER_ELEMENT !== 0) throw new MalformedValue();
  return new Type(buffer, byteOffset, length / Type.BYTES_PER_ELEMENT);
}

function blockOf(row: Row): DocumentBlock {
  return {
    firstId: row.firstId,
    days: daysOf(row.days),
    placeIds: arrayOf(Int32Array, row.placeIds),
    originalIds: arrayOf(Int32Array, row.originalIds),
  };
}

export function readCollections(database: Database): CollectionSummary[] {
  return database
    .prepare<[], CollectionSummary>(
      `SELECT id, name, language, documents, first_day AS firstDay, last_day AS lastDay, revision
       FROM collections WHERE import_id IN published_imports ORDER BY id`,
    )
    .all();
}

/** The language, and the words that the user added to its list. */
export function readStopWords(
  database: Database,
  collectionId: number,
): { language: string; words: string[] } {
  const { language, words } = database
    .prepare<[number], { language: string; words: string }>(
      'SELECT language, stop_words AS words FROM collections WHERE id = ?',
    )
    .get(collectionId)!;
  return { language, words: parseStored(words) };
}

export function readTerms(database: Database, collectionId: number): string[] {
  const rows = blockRows<{ terms: string }>(database, collectionId, 'new_terms AS terms');
  return [...rows].flatMap(({ terms }) => parseStored(terms));
}

export function* readBlocks(database: Database, collectionId: number): Generator<DocumentBlock> {
  for (const row of blockRows(database, collectionId, PLACING)) yield blockOf(row);
}

/** Reads the terms of the block that starts with an id. */
export function termBlockReader(database: Database): (firstId: number) => TermBlock {
  const select = database.prepare<[number], Row>(
    'SELECT term_ids AS termIds, offsets, sequence FROM document_blocks WHERE first_id = ?',
  );
  return (firstId) => {
    const row = select.get(firstId)!;
    const offsets = arrayOf(Int32Array, row.offsets);
    if (offsets.some((offset, at) => offset < (offsets[at - 1] ?? 0) || 2 * offset > row.sequence.length))
      throw new MalformedValue();
    const isWide = row.sequence.length > 2 * offsets.at(-1)!;
    const sequence = isWide ? viewOf(Uint32Array, row.sequence) : viewOf(Uint16Array, row.sequence);
    return { termIds: viewOf(Int32Array, row.termIds), offsets, sequence };
  };
}

export function* readTermBlocks(
  database: Database,
  collectionId: number,
): Generator<DocumentBlock & TermBlock> {
  const termsOf = termBlockReader(database);
  for (const block of readBlocks(database, collectionId)) yield { ...block, ...termsOf(block.firstId) };
}

export function* readRepeatKeys(
  database: Database,
  collectionId: number,
): Generator<RepeatKeys & { firstId: number }> {
  for (const row of blockRows(database, collectionId, 'first_id AS firstId, fingerprints, signatures'))
    yield {
      firstId: row.firstId,
      fingerprints: arrayOf(BigUint64Array, row.fingerprints),
      signatures: arrayOf(Uint16Array, row.signatures),
    };
}

export function nextIdOf(database: Database, table: 'documents' | 'places'): number {
  return database.prepare<[], number>(`SELECT coalesce(max(id), 0) + 1 FROM ${table}`).pluck().get()!;
}

/** In the order asked. Ids that no document has are left out. */
export function readDocuments(database: Database, ids: Iterable<number>): StoredDocument[] {
  const select = database.prepare<{ id: number }, Row & { givenId: string; text: string }>(
    `SELECT given_id AS givenId, text, ${PLACING} FROM documents, document_blocks
     WHERE id = @id AND import_id IN published_imports
       AND first_id = (SELECT max(first_id) FROM document_blocks WHERE first_id <= @id)`,
  );
  const orNull = (value: number) => (value === NONE ? null : value);
  return [...ids].flatMap((id) => {
    const row = select.get({ id });
    if (!row) return [];
    const { firstId, days, placeIds, originalIds } = blockOf(row);
    const at = id - firstId;
    return {
      id,
      givenId: row.givenId,
      text: row.text,
      day: orNull(days[at]),
      placeId: orNull(placeIds[at]),
      originalId: originalIds[at],
    };
  });
}

/** In the order asked. Much quicker than `readDocuments` where neither date nor place is needed. */
export function readDocumentColumn(
  database: Database,
  column: 'text' | 'given_id',
  ids: Iterable<number>,
): string[] {
  const select = database.prepare<[number], string>(`SELECT ${column} FROM documents WHERE id = ?`).pluck();
  return Array.from(ids, (id) => select.get(id)!);
}

export function readCollectionOf(database: Database, documentId: number): number | undefined {
  return database
    .prepare<{ documentId: number }, number>(
      `SELECT collection_id FROM document_blocks
       WHERE first_id = (SELECT max(first_id) FROM document_blocks WHERE first_id <= @documentId)
         AND last_id >= @documentId AND import_id IN published_imports`,
    )
    .pluck()
    .get({ documentId });
}

/** The documents of a collection that were imported under an id. */
export function findDocuments(database: Database, collectionId: number, givenId: string): number[] {
  return database
    .prepare<[number, string], number>(
      `SELECT id FROM document_blocks CROSS JOIN documents ON id BETWEEN first_id AND last_id
       WHERE collection_id = ? AND import_id IN published_imports AND given_id = ?`,
    )
    .pluck()
    .all(collectionId, givenId);
}
