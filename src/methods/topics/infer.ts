import { NONE, type Corpus } from '../../domain/corpus.ts';
import { Refusal } from '../../domain/refusal.ts';
import { formatDay } from '../../domain/day.ts';
import type { SavedModel, TopicCourses } from '../../domain/topics.ts';
import { readCells } from './cells.ts';
import { encode } from './encoder.ts';
import { loadBatch, MOST_IN_BATCH, type Network } from './network.ts';
import { openModel } from './saved.ts';
import { slices } from './split.ts';
import { Walk } from './walk.ts';
import { softmaxInto } from './weights.ts';

const MOST_COURSE_VALUES = 100e6;

export function complete<Result>(work: Generator<unknown, Result>): Result {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

/** The mean η of every place and week, from `documents` alone. */
export function* followWalk(network: Network, corpus: Corpus, documents: Int32Array): Generator<void, Walk> {
  const walk = new Walk(network, yield* readCells(network, corpus, documents));
  yield* walk.follow();
  return walk;
}

/** The places and weeks of the dated documents. */
export function courseAxes(corpus: Corpus, topics: number): Pick<TopicCourses, 'placeIds' | 'weeks'> {
  const places = new Set(corpus.placeIds.filter((_, document) => corpus.weeks[document] !== NONE));
  if (places.size === 0) return { placeIds: [], weeks: [] };
  const dated = corpus.weeks.filter((week) => week !== NONE);
  const [first, last] = [dated.reduce((a, b) => Math.min(a, b)), dated.reduce((a, b) => Math.max(a, b))];
  const length = (last - first) / 7 + 1;
  if (places.size * length * topics > MOST_COURSE_VALUES)
    throw new Refusal(
      `${places.size} places from ${formatDay(first)} to ${formatDay(last)} are too many to follow week by week. Check the dates, or use larger places or fewer topics.`,
    );
  return {
    placeIds: [...places].sort((a, b) => a - b),
    weeks: Array.from({ length }, (_, week) => first + 7 * week),
  };
}

/** A week without documents keeps the η before it, which is the walk's expectation. */
function coursesOf(walk: Walk, corpus: Corpus, topics: number): TopicCourses {
  const { placeIds, weeks } = courseAxes(corpus, topics);
  const firstRows = new Map(placeIds.map((id, place) => [id, place * weeks.length]));
  const rowOf = (placeId: number, week: number) => (firstRows.get(placeId) ?? 0) + (week - weeks[0]) / 7;
  const shares = new Float32Array(placeIds.length * weeks.length * topics).fill(1 / topics);
  const documents = new Int32Array(placeIds.length * weeks.length);
  corpus.weeks.forEach((week, document) => {
    if (week !== NONE) documents[rowOf(corpus.placeIds[document], week)]++;
  });
  walk.cells.list.forEach(({ placeId, week }, cell, list) => {
    if (week === NONE) return;
    const end = rowOf(
      placeId,
      list.at(cell + 1)?.continues ? list[cell + 1].week : weeks[0] + 7 * weeks.length,
    );
    for (let row = rowOf(placeId, week); row < end; row++)
      softmaxInto(walk.state.eta, cell * topics, topics, shares, row * topics);
  });
  return { placeIds, weeks, shares, documents };
}

/** θ as [document][topic], and each place's course. A week's results depend on no later week. */
export function inferTopics(
  model: SavedModel,
  corpus: Corpus,
  progress?: (share: number) => void,
): { mixtures: Float32Array; courses: TopicCourses } {
  const network = openModel(model, corpus);
  const { theta, width } = network;
  const { topics } = network.shape;
  const all = corpus.documentIds.map((_, document) => document);
  const walk = complete(
    followWalk(
      network,
      corpus,
      all.filter((document) => corpus.offsets[document + 1] > corpus.offsets[document]),
    ),
  );
  const courses = coursesOf(walk, corpus, topics);
  const mixtures = new Float32Array(all.length * topics);
  for (const batch of slices(all, MOST_IN_BATCH)) {
    loadBatch(network, corpus, batch);
    encode(network, walk.etaOf(batch));
    batch.forEach((document, row) =>
      mixtures.set(theta.subarray(row * width, row * width + topics), document * topics),
    );
    progress?.((batch[0] + batch.length) / all.length);
  }
  return { mixtures, courses };
}
