import type { TopicSweep } from '../../domain/topic-views.ts';
import type { TopicSettings } from '../../domain/topics.ts';
import type { Job } from '../jobs/job.ts';
import { CORES } from '../jobs/pool.ts';
import { readSweep } from '../store/read/topics.ts';
import { saveSweep } from '../store/topics.ts';
import type { Session } from './session.ts';

const SAMPLE_DOCUMENTS = 25_000;

/** Trains a model for each number of topics, as many at once as the cores and the memory allow. */
export async function sweepTopics(
  session: Session,
  job: Job,
  collectionId: number,
  counts: number[],
  { preset, seed }: Omit<TopicSettings, 'topics'>,
): Promise<TopicSweep> {
  const { database, path } = session.store;
  // The longest go first, so that the cores finish together.
  const waiting = [...new Set(counts)].sort((one, other) => other - one);
  const { corpus, revision, sampled, atOnce } = await job.task(
    'topicTraining.prepare',
    { project: path, collectionId, settings: { topics: waiting[0], preset, seed }, sample: SAMPLE_DOCUMENTS },
    0,
  );
  job.expect(waiting.length);
  const candidates: TopicSweep['candidates'] = [];
  const work = async () => {
    for (let topics = waiting.shift(); topics; topics = waiting.shift()) {
      job.detail = `Trying ${topics} topics`;
      candidates.push(
        await job.task('topicTraining.candidate', { corpus, settings: { topics, preset, seed } }),
      );
    }
  };
  await Promise.all(Array.from({ length: Math.min(CORES, atOnce) }, work));
  candidates.sort((one, other) => one.topics - other.topics);
  const advice = await job.task('topicTraining.recommend', { candidates }, 0);
  const documents = corpus.documentIds.length;
  saveSweep(database, { collectionId, preset, seed, documents, sampled, candidates, ...advice }, revision);
  session.changed();
  return readSweep(database, collectionId)!;
}
