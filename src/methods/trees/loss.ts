import type { NodeRows } from './grow.ts';

/** What boosting needs from a loss function. It keeps the residuals of one sample's rows. */
export interface Loss {
  /** The best constant for each output. */
  base: number[];
  /** The weighted negative gradient of each training row, for this round's tree to fit. */
  gradients(round: number): Float32Array | Float64Array;
  /** Appends what the leaf adds to each output to `values`, and takes that off its rows' residuals. */
  fitLeaf(order: Int32Array, leaf: NodeRows, cover: number, values: number[]): void;
  /** The weighted total over the validation rows. */
  validationLoss(): number;
}
