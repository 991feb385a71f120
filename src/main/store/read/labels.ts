import type { Database } from 'better-sqlite3';
import type {
  Label,
  LabelDecision,
  LabelledDocuments,
  MeasureRecord,
  RecordedMeasures,
} from '../../../domain/labels.ts';
import { shownPlaceIds } from '../../../domain/place.ts';
import { agreedLabels, labelFinder } from '../../../domain/scheme.ts';
import { WHO_SCHEME } from '../../../domain/who-measures.ts';
import { compareNames } from '../../../domain/words.ts';
import { parseStored } from './blobs.ts';
import { readPlaces } from './places.ts';

export function readOwnScheme(database: Database, collectionId: number): Label[] | undefined {
  const labels = database
    .prepare<[number], string>('SELECT labels FROM label_schemes WHERE collection_id = ?')
    .pluck()
    .get(collectionId);
  return labels === undefined ? undefined : parseStored(labels);
}

export function readScheme(database: Database, collectionId: number): Label[] {
  return readOwnScheme(database, collectionId) ?? WHO_SCHEME;
}

/** Oldest first. Labels have the names that the scheme now gives them. */
export function readDecisions(
  database: Database,
  collectionId: number,
  { documentId, annotator }: { documentId?: number; annotator?: string } = {},
): LabelDecision[] {
  const find = labelFinder(readScheme(database, collectionId));
  // Many decisions give the same labels, which are then read once.
  const known = new Map<string, LabelDecision['labels']>();
  const labelsOf = (text: string) => {
    if (known.has(text)) return known.get(text)!;
    const stored: LabelDecision['labels'] = parseStored(text);
    const named = stored.map((label) => ({ ...label, name: find(label.name) ?? label.name }));
    const labels = named.filter(({ name }, at) => named.findIndex((other) => other.name === name) === at);
    known.set(text, labels);
    return labels;
  };
  return database
    .prepare<object, Omit<LabelDecision, 'labels'> & { labels: string }>(
      `SELECT key, document_id AS documentId, annotator, made_at AS madeAt, outcome, labels, note
       FROM published_decisions WHERE collection_id = @collectionId
         ${documentId === undefined ? '' : 'AND document_id = @documentId'}
         ${annotator === undefined ? '' : 'AND annotator = @annotator'}
       ORDER BY made_at, annotator, id`,
    )
    .all({ collectionId, documentId, annotator })
    .map((row) => ({ ...row, labels: labelsOf(row.labels) }));
}

/** The names that decisions give, as they were stored. */
export function readUsedLabels(database: Database, collectionId: number): string[] {
  return database
    .prepare<[number], string>(
      `SELECT DISTINCT value ->> 'name'
       FROM (SELECT DISTINCT labels FROM published_decisions WHERE collection_id = ?), json_each(labels)`,
    )
    .pluck()
    .all(collectionId);
}

/** The labels are the scheme's, in its order, and then any others that documents have. */
export function readLabelledDocuments(database: Database, collectionId: number): LabelledDocuments {
  const byDocument = Map.groupBy(readDecisions(database, collectionId), ({ documentId }) => documentId);
  const documents = [...byDocument]
    .flatMap(([id, decisions]) => {
      const names = agreedLabels(decisions);
      return names ? { id, names } : [];
    })
    .sort((one, other) => one.id - other.id);
  const schemeNames = readScheme(database, collectionId).map(({ name }) => name);
  const labels = [...new Set([...schemeNames, ...documents.flatMap(({ names }) => names)])];
  const marks = new Uint8Array(documents.length * labels.length);
  documents.forEach(({ names }, row) => {
    for (const name of names) marks[row * labels.length + labels.indexOf(name)] = 1;
  });
  return { labels, documentIds: Int32Array.from(documents, ({ id }) => id), marks };
}

/** Rises with every decision but a skip, also when an article is labelled anew. */
export function readLastDecisionId(database: Database): number | undefined {
  return database
    .prepare<[], number>(
      `SELECT id FROM published_decisions WHERE outcome != 'skipped' ORDER BY id DESC LIMIT 1`,
    )
    .pluck()
    .get();
}

export function countMeasures(database: Database): number {
  return database
    .prepare<[], number>('SELECT count(*) FROM measures WHERE import_id IN published_imports')
    .pluck()
    .get()!;
}

export function readMeasureRecords(database: Database): MeasureRecord[] {
  return database
    .prepare<[], MeasureRecord>(
      'SELECT place_id AS placeId, day, label FROM measures WHERE import_id IN published_imports',
    )
    .all();
}

/** Of places as shown, after merging and leaving out. The labels are those with a record, in order of name. */
export function readMeasures(database: Database): RecordedMeasures {
  const shownAs = shownPlaceIds(readPlaces(database));
  const records = readMeasureRecords(database).filter(({ placeId }) => shownAs.has(placeId));
  const labels = [...new Set(records.map(({ label }) => label))].sort(compareNames);
  return {
    labels,
    placeIds: Int32Array.from(records, ({ placeId }) => shownAs.get(placeId)!),
    days: Int32Array.from(records, ({ day }) => day),
    labelIndices: Int32Array.from(records, ({ label }) => labels.indexOf(label)),
  };
}
