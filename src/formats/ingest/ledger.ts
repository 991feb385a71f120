import type { ImportInspection } from '../../domain/ingest.ts';

/** In rising precedence: a row of a wide table takes the highest outcome among its cells. */
const OUTCOMES = ['leftOut', 'repeated', 'used', 'rejected'] as const;
type Outcome = (typeof OUTCOMES)[number];

/** What became of each row, so that none vanishes. A row is left out until something else is recorded. */
export class Ledger {
  private outcomes: Uint8Array;
  private entriesPerRow: number;

  /** A wide table, once lengthened, has several entries for each row of the file. */
  constructor(entryCount: number, entriesPerRow = 1) {
    this.outcomes = new Uint8Array(entryCount / entriesPerRow);
    this.entriesPerRow = entriesPerRow;
  }

  record(entry: number, outcome: Outcome): void {
    const row = this.rowOf(entry);
    this.outcomes[row] = Math.max(this.outcomes[row], OUTCOMES.indexOf(outcome));
  }

  /** The row of the file that an entry comes from. */
  rowOf(entry: number): number {
    return Math.floor(entry / this.entriesPerRow);
  }

  outcomeOf(entry: number): Outcome {
    return OUTCOMES[this.outcomes[this.rowOf(entry)]];
  }

  totals(): ImportInspection['rows'] {
    const counts = [0, 0, 0, 0];
    for (const outcome of this.outcomes) counts[outcome]++;
    const [leftOut, repeated, used, rejected] = counts;
    return { read: this.outcomes.length, used, repeated, leftOut, rejected };
  }
}
