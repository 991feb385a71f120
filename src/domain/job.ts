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

/** A job that was cut short, and can be run again. */
export interface UnfinishedJob {
  id: number;
  title: string;
  /** The files that it would read. */
  files: string[];
}
