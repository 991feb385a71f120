import type { Database } from 'better-sqlite3';
import { Refusal } from '../../../domain/refusal.ts';
import type { LabelledTopic, ReadingHeader, StoredMixtures } from '../../../domain/topic-records.ts';
import type { EpochRecord, TopicModelRecord, TopicSweep } from '../../../domain/topic-views.ts';
import type { SavedModel, TopicMeasures, TopicWords } from '../../../domain/topics.ts';
import { parseStored } from './blobs.ts';
import { MalformedValue } from './failures.ts';
import { readTopicNamings } from './teams.ts';

export type BundleKind = 'weights' | 'checkpoint' | 'reading';

export function missingModel(modelId: number): Refusal {
  return new Refusal(`The project has no topic model ${modelId}. Choose another, or train one.`);
}

/** Newest first, except that those which a forward split cut off at a date come last. */
export function readTopicModels(database: Database): TopicModelRecord[] {
  type Row = Pick<TopicModelRecord, 'id' | 'collectionId' | 'progress'> & {
    origin: string;
    finished: number;
    stale: number | null;
  };
  return database
    .prepare<[], Row>(
      `SELECT id, collection_id AS collectionId, origin, finished, progress,
              origin ->> 'revision' != (SELECT revision FROM collections WHERE id = collection_id) AS stale
       FROM topic_models WHERE published ORDER BY origin ->> '$.settings.until' IS NOT NULL, id DESC`,
    )
    .all()
    .map(({ origin, finished, stale, ...row }) => ({
      ...parseStored(origin),
      ...row,
      finished: finished === 1,
      stale: stale === 1,
    }));
}

export function findImportedModel(database: Database, fileDigest: string): number | undefined {
  return database
    .prepare<[string], number>('SELECT id FROM topic_models WHERE published AND file_digest = ?')
    .pluck()
    .get(fileDigest);
}

export function readFindings(
  database: Database,
  modelId: number,
): { words: TopicWords[]; history: EpochRecord[]; measures: TopicMeasures | null } {
  const row = database
    .prepare<[number], { words: string; history: string; measures: string | null }>(
      'SELECT words, history, measures FROM topic_models WHERE published AND id = ?',
    )
    .get(modelId);
  if (!row) throw missingModel(modelId);
  return {
    words: parseStored(row.words),
    history: parseStored(row.history),
    measures: parseStored(row.measures ?? 'null'),
  };
}

/** The latest label of each topic that has one. */
export function readTopicLabels(database: Database, modelId: number): LabelledTopic[] {
  const latest = new Map(
    readTopicNamings(database, modelId).map(({ topic, name, theme, noise }) => [
      topic,
      { topic, name, theme, noise },
    ]),
  );
  return [...latest.values()].sort((one, other) => one.topic - other.topic);
}

/** The models that have labels, the one last worked on first. */
export function readLabelledModelIds(database: Database): number[] {
  return database
    .prepare<[], number>(
      `SELECT model_id FROM topic_labels WHERE model_id IN (SELECT id FROM topic_models WHERE published)
       GROUP BY model_id ORDER BY max(id) DESC`,
    )
    .pluck()
    .all();
}

interface Bundle<Header> {
  id: number;
  header: Header;
}

function readBundle<Header>(
  database: Database,
  modelId: number,
  kind: BundleKind,
  collectionId: number | null = null,
): Bundle<Header> | undefined {
  const row = database
    .prepare<unknown[], Bundle<string>>(
      'SELECT id, header FROM topic_bundles WHERE published AND model_id = ? AND kind = ? AND collection_id IS ?',
    )
    .get(modelId, kind, collectionId);
  return row && { id: row.id, header: parseStored(row.header) };
}

export function readArray<Numbers>(
  database: Database,
  bundleId: number,
  name: string,
  Type: { new (buffer: ArrayBuffer): Numbers; BYTES_PER_ELEMENT: number },
): Numbers {
  const select = <Row>(columns: string) =>
    database.prepare<[number, string], Row>(
      `SELECT ${columns} FROM topic_chunks WHERE bundle_id = ? AND name = ?`,
    );
  const whole = new Uint8Array(select<number>('total(length(bytes))').pluck().get(bundleId, name)!);
  const chunks = select<{ start: number; bytes: Uint8Array }>('start, bytes').iterate(bundleId, name);
  for (const { start, bytes } of chunks) {
    if (start < 0 || start + bytes.length > whole.length) throw new MalformedValue();
    whole.set(bytes, start);
  }
  if (whole.length % Type.BYTES_PER_ELEMENT !== 0) throw new MalformedValue();
  return new Type(whole.buffer);
}

export function readSavedModel(
  database: Database,
  modelId: number,
  kind: 'weights' | 'checkpoint' = 'weights',
): SavedModel {
  const bundle = readBundle(database, modelId, kind);
  if (!bundle) throw missingModel(modelId);
  const names = database
    .prepare<[number], string>(
      'SELECT name FROM topic_chunks WHERE bundle_id = ? AND start = 0 ORDER BY rowid',
    )
    .pluck()
    .all(bundle.id);
  const arrays = names.map((name) => [name, readArray(database, bundle.id, name, Float32Array)]);
  return { header: bundle.header, arrays: Object.fromEntries(arrays) };
}

export function findReading(database: Database, modelId: number, collectionId: number) {
  return readBundle<ReadingHeader>(database, modelId, 'reading', collectionId);
}

export function readReading(database: Database, modelId: number, collectionId: number) {
  const reading = findReading(database, modelId, collectionId);
  if (reading) return reading;
  throw new Refusal(`Topic model ${modelId} has not read these documents yet. Apply it to them first.`);
}

export function readMixtures(database: Database, modelId: number, collectionId: number): StoredMixtures {
  const { id } = readReading(database, modelId, collectionId);
  return {
    documentIds: readArray(database, id, 'documentIds', Int32Array),
    lengths: readArray(database, id, 'lengths', Int32Array),
    mixtures: readArray(database, id, 'mixtures', Float32Array),
  };
}

export function readSweep(database: Database, collectionId: number): TopicSweep | null {
  const row = database
    .prepare<[number], { result: string; stale: number }>(
      `SELECT result, revision != (SELECT revision FROM collections WHERE id = collection_id) AS stale
       FROM topic_sweeps WHERE collection_id = ?`,
    )
    .get(collectionId);
  return row ? { ...parseStored(row.result), stale: row.stale === 1 } : null;
}
