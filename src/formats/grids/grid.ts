/** Seconds since 1970-01-01, in UTC. */
export type Moment = number;

export const SECONDS_PER_HOUR = 3600;
export const SECONDS_PER_DAY = 86_400;

/** The time of one layer of a grid. Only some files say when it ends. */
export interface Stamp {
  start: Moment;
  end?: Moment;
}

export type Span = Required<Stamp>;

/** Positions from the first up to, and not including, the second. */
export type Range = [number, number];

export interface Window {
  layers: Range;
  rows: Range;
  columns: Range;
}

/** A window's values as stored. Counted from the window's corner, a cell is at the sum of its positions times the strides. */
export interface Block {
  values: ArrayLike<number>;
  strides: Record<keyof Window, number>;
}

/** One variable of an open file. */
export interface Grid {
  variable: string;
  /** As the file states it, or ''. */
  unit: string;
  /** Centres of the columns and the rows. */
  longitudes: Float64Array;
  latitudes: Float64Array;
  stamps: Stamp[];
  /** The file counts its time in whole days. */
  isDatedByDay: boolean;
  /** A value is the stored one times `scale` plus `offset`, unless the stored one is among `fills`. */
  scale: number;
  offset: number;
  fills: number[];
  /** Stored values outside this range are missing too. */
  valid?: [lowest: number, highest: number];
  read(window: Window): Block | Promise<Block>;
}

export interface GridFile {
  /** The names of the variables that lie on a grid. */
  variables(): string[];
  has(variable: string): boolean;
  grid(variable: string): Grid | Promise<Grid>;
  close(): void | Promise<void>;
}

export const GRID_LIMITS = { cells: 25e6 };

export const lengthOf = ([start, end]: Range) => end - start;

/** Strides of an array with these lengths, whose last dimension varies fastest. */
export function stridesOf(lengths: number[]): number[] {
  return lengths.map((_, index) => lengths.slice(index + 1).reduce((product, length) => product * length, 1));
}
