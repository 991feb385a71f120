import type { Day } from './day.ts';

export const CHANGES = ['new', 'changed', 'lifted'] as const;
export type Change = (typeof CHANGES)[number];

export interface Label {
  name: string;
  definition: string;
  /** Other names and codes that count as this label in imported files. */
  mappings: string[];
}

/** What one person decided about one document. Decisions are appended: a person's latest one holds. */
export interface LabelDecision {
  /** Unique across projects, so that merging a file twice adds nothing. */
  key: string;
  documentId: number;
  annotator: string;
  /** ISO 8601. */
  madeAt: string;
  /** 'settled' ends a disagreement and outranks the rest; 'withdrawn' undoes the person's earlier decisions. */
  outcome: 'labelled' | 'settled' | 'skipped' | 'withdrawn';
  /** None means that the document reports no measure. */
  labels: { name: string; change?: Change }[];
  note: string;
}

/** The documents of a collection that people have labelled, each with one agreed set of labels. */
export interface LabelledDocuments {
  labels: string[];
  /** Rising. */
  documentIds: Int32Array;
  /** [document][label]: 1 or 0. */
  marks: Uint8Array;
}

/** That a measure began, changed or ended in a place on a day. */
export interface MeasureRecord {
  placeId: number;
  day: Day;
  label: string;
}

/** Changes of measures as trackers recorded them: record i is of labels[labelIndices[i]], in placeIds[i], on days[i]. */
export interface RecordedMeasures {
  labels: string[];
  placeIds: Int32Array;
  days: ArrayLike<Day>;
  labelIndices: Int32Array;
}
