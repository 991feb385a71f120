export interface JobStatus {
  id: number;
  title: string;
  /** What it is doing now. */
  detail: string;
  /** From 0 to 1. */
  fraction: number;
  /** Null until there is enough progress to tell. */
  secondsLeft: number | null;
}

/** Reports the share of a piece of work that is done, from 0 to 1. */
export type Progress = (fraction: number) => void;
