import type { Day } from './day.ts';
import type { LabelDecision } from './labels.ts';

/** A document as it is read from a file. */
export interface DocumentRecord {
  /** The file's own id, or else one made from the place, the date and the text. */
  givenId: string;
  /** A title, if there is one, is its first line. */
  text: string;
  day: Day | null;
  /** A country's English name, or any other place's name as given. */
  place: string | null;
  /** Absent if the file gives it none; empty if it says that none applies. */
  labels?: LabelDecision['labels'];
}
