import type { Database } from 'better-sqlite3';
import { describeDay } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted, listed } from '../../domain/words.ts';
import { changeData } from './changes.ts';
import { discardBlocks } from './documents.ts';
import { revertEdits } from './import-edits.ts';
import { arrayOf } from './read/blobs.ts';
import { readDocumentPlaceIds } from './read/places.ts';

/** Statements about one import, which they call @id. */
function statementsFor(database: Database, id: number) {
  return {
    column: <Value>(sql: string, more = {}) =>
      database
        .prepare<[object], Value>(sql)
        .pluck()
        .all({ id, ...more }),
    run: (sql: string, more = {}) => database.prepare(sql).run({ id, ...more }).changes,
  };
}

const collectionsOf = (importId: string) =>
  `SELECT collection_id FROM document_blocks WHERE import_id = ${importId}
   UNION SELECT collection_id FROM label_decisions WHERE import_id = ${importId}`;

const sharing = (column: string, table: string) =>
  `(SELECT ${column} FROM ${table} WHERE import_id = later.id INTERSECT SELECT ${column} FROM ${table} WHERE import_id = @id)`;

/** An import stores only what the project lacks, so a later one that continues this one's rows would be left with gaps. */
function refuseLaterImports(database: Database, id: number): void {
  const heirs = database
    .prepare<[object], { id: number; name: string; shared: string | null }>(
      `SELECT later.id, later.name, coalesce(
         (SELECT format('the signal "%s"', name) FROM signals WHERE id IN ${sharing('signal_id', 'observations')}),
         (SELECT format('the collection "%s"', name) FROM collections
          WHERE id IN (${collectionsOf('later.id')}) AND id IN (${collectionsOf('@id')})),
         CASE
           WHEN EXISTS ${sharing('place_id', 'measures')} THEN 'the measures'
           WHEN later.kind = 'boundaries' AND own.kind = 'boundaries' THEN 'the boundaries and neighbours'
           WHEN EXISTS ${sharing('place_id', 'populations')}
             OR (later.kind IN ('population', own.kind) AND @id IN (SELECT import_id FROM populations))
             THEN 'the populations'
         END) AS shared
       FROM imports AS later, imports AS own
       WHERE own.id = @id AND later.id > @id AND later.published ORDER BY later.id DESC`,
    )
    .all({ id })
    .filter(({ shared }) => shared !== null);
  if (heirs.length === 0) return;
  const later = listed(heirs.map(({ id, name }) => `${id} (${name})`));
  throw new Refusal(
    `A later import builds on ${heirs[0].shared} of this one, and did not store again what this one gave. First undo import ${later}${heirs.length > 1 ? ', newest first' : ''}.`,
  );
}

function refusePeoplesWork(database: Database, id: number): void {
  const { column } = statementsFor(database, id);
  const [labelled] = column<number>(
    `SELECT count(DISTINCT document_id) FROM document_blocks AS block JOIN label_decisions AS decision
       ON decision.collection_id = block.collection_id AND document_id BETWEEN first_id AND last_id
     WHERE block.import_id = @id AND decision.import_id IS NOT @id`,
  );
  if (labelled > 0)
    throw new Refusal(
      `People have labelled ${counted(labelled, 'document')} of this import, and their labels would be lost. To work without it, import the other files into a new collection.`,
    );
  const [named] = column<number>(
    `SELECT count(*) FROM topic_labels JOIN topic_models ON topic_models.id = model_id
     WHERE collection_id IN (SELECT id FROM collections WHERE import_id = @id)`,
  );
  if (named > 0)
    throw new Refusal(
      'People have named topics of these documents, and the names would be lost. To work without them, import the other files into a new collection.',
    );
  const corrected = column<number>(
    `SELECT day FROM corrected_values AS correction JOIN observations USING (signal_id, place_id)
     WHERE withdrawn_at IS NULL AND day BETWEEN first_report AND last_report
     GROUP BY correction.id HAVING min(import_id) = @id`,
  );
  if (corrected.length > 0)
    throw new Refusal(
      `Values of this import were corrected by hand, for ${listed(corrected.map(describeDay))}. Withdraw those corrections first.`,
    );
}

/** By place, the first later import that uses it or one of its parts. */
function heirsOfPlaces(database: Database, id: number): Map<number, number> {
  const uses = ['observations', 'populations', 'boundaries', 'measures', 'place_names']
    .map((table) => `SELECT place_id, import_id FROM ${table}`)
    .concat(
      'SELECT id, import_id FROM places',
      `SELECT row_id, import_id FROM import_edits WHERE field != 'cadence'`,
    );
  const pairs = database
    .prepare<[number], [number, number]>(`SELECT * FROM (${uses.join(' UNION ')}) WHERE import_id > ?`)
    .raw()
    .all(id);
  const blocks = database
    .prepare<[number], [Uint8Array, number]>(
      'SELECT place_ids, import_id FROM document_blocks WHERE import_id > ?',
    )
    .raw();
  for (const [placeIds, importId] of blocks.iterate(id))
    for (const placeId of new Set(arrayOf(Int32Array, placeIds))) pairs.push([placeId, importId]);

  const linksOf = database
    .prepare<[number], number[]>('SELECT parent_id, merged_into FROM places WHERE id = ?')
    .raw();
  const heirs = new Map<number, number>();
  const inherit = (placeId: number | null, heir: number) => {
    if (!placeId || heirs.has(placeId)) return;
    heirs.set(placeId, heir);
    for (const linked of linksOf.get(placeId) ?? []) inherit(linked, heir);
  };
  for (const [placeId, heir] of pairs.sort((one, other) => one[1] - other[1])) inherit(placeId, heir);
  return heirs;
}

function handOverPlaces(database: Database, id: number): void {
  const passOn = [
    'UPDATE places SET import_id = @heir WHERE id = @placeId AND import_id = @id',
    'UPDATE place_names SET import_id = @heir WHERE place_id = @placeId AND import_id = @id',
    `UPDATE import_edits SET import_id = @heir WHERE import_id = @id AND row_id = @placeId AND field != 'cadence'`,
  ].map((sql) => database.prepare(sql));
  for (const [placeId, heir] of heirsOfPlaces(database, id))
    for (const statement of passOn) statement.run({ id, placeId, heir });
}

/** A collection that stays loses the import's documents, and whatever was worked out for each document. */
function shrinkCollection(database: Database, id: number): void {
  const { column, run } = statementsFor(database, id);
  const collections = database
    .prepare<[number], { collection: number; earliest: number | null; latest: number | null }>(
      `SELECT id AS collection, first_day AS earliest, last_day AS latest FROM collections
       WHERE id IN (SELECT collection_id FROM document_blocks WHERE import_id = ?)`,
    )
    .all(id);
  for (const { collection, earliest, latest } of collections) {
    let [documents, first, last] = [0, Infinity, -Infinity];
    const blocks = column<Uint8Array>(
      'SELECT days FROM document_blocks WHERE collection_id = @collection AND import_id != @id',
      { collection },
    );
    for (const block of blocks) {
      for (const day of arrayOf(Int32Array, block)) {
        documents++;
        // An undated document's day lies outside the collection's span.
        if (earliest === null || day < earliest || day > latest!) continue;
        first = Math.min(first, day);
        last = Math.max(last, day);
      }
    }
    run(
      `UPDATE collections SET documents = @documents, first_day = @first, last_day = @last, revision = revision + 1
       WHERE id = @collection`,
      { collection, documents, ...(first <= last ? { first, last } : { first: null, last: null }) },
    );
    for (const table of ['classifications', 'label_queues', 'topic_sweeps'])
      run(`DELETE FROM ${table} WHERE collection_id = @collection`, { collection });
    run(`DELETE FROM topic_bundles WHERE kind = 'reading' AND collection_id = @collection`, { collection });
  }
}

/** Removes an import, or refuses if later imports or people's work would suffer. Returns how many results went with it. */
export async function undoImport(database: Database, id: number): Promise<number> {
  const { column, run } = statementsFor(database, id);
  const [kind] = column<string>('SELECT kind FROM imports WHERE id = @id AND published');
  if (!kind) throw new Refusal(`The project has no import ${id}. Choose one from its list of imports.`);
  refusePeoplesWork(database, id);
  refuseLaterImports(database, id);
  let results = 0;
  const undo = () => {
    handOverPlaces(database, id);
    const documentPlaces = readDocumentPlaceIds(database);
    const places = column<number>('SELECT id FROM places WHERE import_id = @id');
    const signals = column<number>('SELECT id FROM signals WHERE import_id = @id');
    // Results and repair switches name places by ids, which the next import would give to other places.
    if (signals.length > 0 || places.some((placeId) => !documentPlaces.has(placeId)))
      results = run('DELETE FROM runs WHERE created_at >= (SELECT imported_at FROM imports WHERE id = @id)');
    run(`DELETE FROM corrections WHERE EXISTS
           (SELECT 1 FROM places WHERE import_id = @id AND subject LIKE '%:' || places.id || ':%')`);
    revertEdits(database, id);
    shrinkCollection(database, id);
    run('DELETE FROM places WHERE import_id = @id');
    run('UPDATE imports SET published = 0 WHERE id = @id');
  };
  // No forecast reads documents.
  if (kind === 'documents') database.transaction(undo)();
  else changeData(database, undo);
  await discardBlocks(database, id);
  run('DELETE FROM imports WHERE id = @id');
  return results;
}
