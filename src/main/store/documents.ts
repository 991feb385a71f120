import type { Database } from 'better-sqlite3';
import type { AddedDocuments, NewBlock } from '../../domain/collection.ts';
import { staged, writeInBatches } from './batches.ts';
import { addImport, writePlaces, type NewImport } from './imports.ts';
import { decisionWriter, writeScheme } from './labels.ts';
import { blobOf } from './read/blobs.ts';

/** The log is folded this often during an import, since folding a long one would hold up the window. */
const LOG_PAGES = 250;

function blockWriter(database: Database, collectionId: number, importId: number): (block: NewBlock) => void {
  const addBlock = database.prepare(
    `INSERT INTO document_blocks (first_id, last_id, collection_id, import_id, new_terms, days, place_ids, original_ids,
       fingerprints, signatures, term_ids, offsets, sequence) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  const addDocument = database.prepare('INSERT INTO documents (id, given_id, text) VALUES (?, ?, ?)');
  return database.transaction((block: NewBlock) => {
    const { firstId, givenIds, texts, days, placeIds, originalIds, fingerprints, signatures } = block;
    const arrays = [
      days,
      placeIds,
      originalIds,
      fingerprints,
      signatures,
      block.termIds,
      block.offsets,
      block.sequence,
    ];
    addBlock.run(
      firstId,
      firstId + texts.length - 1,
      collectionId,
      importId,
      JSON.stringify(block.newTerms),
      ...arrays.map(blobOf),
    );
    texts.forEach((text, index) => addDocument.run(firstId + index, givenIds[index], text));
  });
}

/** A few blocks at a time, because deleting the import in one go would hold up the window. */
export function discardBlocks(database: Database, importId: number, signal?: AbortSignal): Promise<void> {
  const ids = database
    .prepare('SELECT first_id FROM document_blocks WHERE import_id = ?')
    .pluck()
    .all(importId);
  const remove = database.prepare('DELETE FROM document_blocks WHERE first_id = ?');
  return writeInBatches(database, ids, (id) => remove.run(id), signal);
}

export async function discardImport(database: Database, importId: number, signal?: AbortSignal) {
  await discardBlocks(database, importId, signal);
  database.prepare('DELETE FROM imports WHERE id = ?').run(importId);
}

/**
 * Stores the blocks that `read` hands over: all of them, or none. Without a collection, one is made.
 * The project's revision stays, since no forecast reads documents.
 */
export async function writeDocuments(
  database: Database,
  record: Pick<NewImport, 'name' | 'choices'>,
  collectionId: number | undefined,
  read: (
    write: (block: NewBlock) => void,
  ) => Promise<
    AddedDocuments &
      Pick<NewImport, 'fileNames' | 'summary' | 'headers'> & { publishWith?: (collectionId: number) => void }
  >,
): Promise<void> {
  const importId = addImport(database, { ...record, fileNames: [], summary: '' });
  const usualLogPages = database.pragma('wal_autocheckpoint', { simple: true });
  let id = collectionId;
  let added: Awaited<ReturnType<typeof read>>;
  await staged(database, 'imports', importId, {
    async write() {
      id ??= Number(
        database.prepare('INSERT INTO collections (import_id, name) VALUES (?, ?)').run(importId, record.name)
          .lastInsertRowid,
      );
      database.pragma(`wal_autocheckpoint = ${LOG_PAGES}`);
      try {
        added = await read(blockWriter(database, id, importId));
        await writePlaces(database, importId, { places: added.newPlaces });
        await writeInBatches(database, added.decisions, decisionWriter(database, importId));
      } catch (error) {
        await discardBlocks(database, importId);
        throw error;
      } finally {
        database.pragma(`wal_autocheckpoint = ${usualLogPages}`);
      }
    },
    publish() {
      const { documents, language, firstDay, lastDay, fileNames, summary, headers } = added;
      if (documents + added.decisions.length === 0)
        return void database.prepare('DELETE FROM imports WHERE id = ?').run(importId);
      database
        .prepare('UPDATE imports SET file_names = ?, summary = ?, headers = ? WHERE id = ?')
        .run(JSON.stringify(fileNames), summary, headers ?? null, importId);
      if (added.scheme) writeScheme(database, id!, added.scheme);
      if (documents === 0) return;
      database
        .prepare(
          `UPDATE collections SET language = iif(documents, language, @language), documents = documents + @documents,
             first_day = coalesce(min(first_day, @firstDay), first_day, @firstDay),
             last_day = coalesce(max(last_day, @lastDay), last_day, @lastDay), revision = revision + 1
           WHERE id = @id`,
        )
        .run({ id, documents, language, firstDay, lastDay });
      added.publishWith?.(id!);
    },
  });
}

export function writeStopWords(database: Database, id: number, language: string, words: string[]): void {
  database
    .prepare(
      `UPDATE collections SET language = @language, stop_words = @words, revision = revision + 1
       WHERE id = @id AND (language != @language OR stop_words != @words)`,
    )
    .run({ id, language, words: JSON.stringify(words) });
}
