import type { Day } from '../../domain/day.ts';
import type { TopicEmbeddings } from '../classify/topic-classifier.ts';
import type { Row } from './pooled.ts';

/** Places by weeks. A cell is numbered place × weeks + week. */
export interface Panel {
  labels: string[];
  places: { id: number; name: string }[];
  /** Whether the user named the places. If not, they are those with news at any time. */
  isListed: boolean;
  weeks: Day[];
  /** [cell][label]: 1 where a change was recorded. */
  recorded: Uint8Array;
  /** [cell]: 1 where a tracker covered the place and week, so that no record means no change. */
  tracked: Uint8Array;
  /** [cell]: the week's cases as known at its end, or NaN. */
  cases?: Float64Array;
}

export interface Article {
  id: number;
  /** Shared by near-duplicates. */
  group: number;
  /** Word ids and their counts. */
  words: Row;
  /** θ */
  mixture: Float32Array;
}

export interface LabelledArticle extends Article {
  marks: Uint8Array;
  /** Where and when it, or a near-duplicate among the news, appeared. */
  appearances: { placeId: number; week: Day }[];
}

export interface News {
  vocabulary: number;
  topics: number;
  embeddings: TopicEmbeddings;
  /** By cell. */
  articles: Article[][];
  /** softmax(η), by cell. */
  courses: Float32Array[];
  /** By label: the ids of the words in its name and definition. */
  labelWords: number[][];
  labelled: LabelledArticle[];
}

/** The cells to learn from and to predict. */
export interface Division {
  train: number[];
  test: number[];
  /** Whether training cells of the same and later weeks may inform a cell, which only a random split allows. */
  hindsight: boolean;
}

export const upTo = (length: number) => Array.from({ length }, (_, index) => index);
export const cellsOf = ({ places, weeks }: Panel) => upTo(places.length * weeks.length);
export const marksOf = ({ recorded, labels }: Panel, cell: number) =>
  recorded.subarray(cell * labels.length, (cell + 1) * labels.length);
