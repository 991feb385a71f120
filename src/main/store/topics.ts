import type { Database } from 'better-sqlite3';
import { momentAfter } from '../../domain/teams.ts';
import type { LabelledTopic, TopicSnapshot } from '../../domain/topic-records.ts';
import type { TopicModelOrigin, TopicSweep } from '../../domain/topic-views.ts';
import type { TopicMeasures } from '../../domain/topics.ts';
import { APP_VERSION } from '../../domain/version.ts';
import { readTopicNamings } from './read/teams.ts';
import { appendTopicNamings } from './teams.ts';
import { dropBundles, retireBundles, saveBundle } from './topic-bundles.ts';

/** Runs `fill` for a new model, which is unseen until its first snapshot, and goes if it never gets one. */
export async function withNewModel(
  database: Database,
  {
    origin,
    collectionId,
    fileDigest,
  }: { origin: TopicModelOrigin; collectionId?: number; fileDigest?: string },
  fill: (modelId: number) => Promise<void>,
): Promise<number> {
  const modelId = Number(
    database
      .prepare('INSERT INTO topic_models (origin, collection_id, file_digest) VALUES (?, ?, ?)')
      .run(JSON.stringify(origin), collectionId, fileDigest).lastInsertRowid,
  );
  try {
    await fill(modelId);
    return modelId;
  } finally {
    database.prepare('DELETE FROM topic_models WHERE id = ? AND NOT published').run(modelId);
  }
}

/** Whatever was worked out from the weights before goes with them. */
export async function saveSnapshot(
  database: Database,
  modelId: number,
  { weights, checkpoint, finished, progress, words, history }: TopicSnapshot,
  measures: TopicMeasures | null = null,
): Promise<void> {
  if (checkpoint) await saveBundle(database, { modelId, kind: 'checkpoint' }, checkpoint);
  await saveBundle(database, { modelId, kind: 'weights' }, weights, {
    publish() {
      database
        .prepare(
          'UPDATE topic_models SET published = 1, finished = ?, progress = ?, words = ?, history = ? WHERE id = ?',
        )
        .run(Number(finished), progress, JSON.stringify(words), JSON.stringify(history), modelId);
      saveMeasures(database, modelId, measures);
      return retireBundles(database, modelId, checkpoint ? `kind = 'reading'` : `kind != 'weights'`);
    },
  });
}

export function saveMeasures(database: Database, modelId: number, measures: TopicMeasures | null): void {
  database
    .prepare('UPDATE topic_models SET measures = ? WHERE id = ?')
    .run(JSON.stringify(measures), modelId);
}

export function addTopicLabels(database: Database, modelId: number, labels: LabelledTopic[], madeBy: string) {
  const madeAt = momentAfter(readTopicNamings(database, modelId).at(-1)?.madeAt);
  appendTopicNamings(
    database,
    labels.map((label) => ({ ...label, modelId, madeBy, madeAt })),
  );
}

export async function removeTopicModel(database: Database, modelId: number): Promise<void> {
  database.prepare('UPDATE topic_models SET published = 0 WHERE id = ?').run(modelId);
  await dropBundles(database, retireBundles(database, modelId, 'TRUE'));
  database.prepare('DELETE FROM topic_models WHERE id = ?').run(modelId);
}

export function saveSweep(database: Database, sweep: Omit<TopicSweep, 'stale'>, revision: number): void {
  database
    .prepare('INSERT OR REPLACE INTO topic_sweeps VALUES (?, ?, ?, ?)')
    .run(sweep.collectionId, revision, APP_VERSION, JSON.stringify(sweep));
}
