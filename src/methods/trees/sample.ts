import { Refusal } from '../../domain/refusal.ts';
import type { Random } from '../numerics/random.ts';
import type { BinnedFeatures } from './bins.ts';
import type { FitOptions } from './settings.ts';

/** The part of a table that one fit uses. Its rows are numbered afresh: training rows, then validation rows. */
export interface Sample {
  /** The table's numbers for the rows and columns. */
  rows: Int32Array;
  columns: Int32Array;
  trainingRows: number;
  target: Float64Array;
  weights: Float64Array;
}

function checkedIndices(name: string, chosen: ArrayLike<number> | undefined, size: number): Int32Array {
  const indices = new Int32Array(chosen?.length ?? size);
  for (let at = 0; at < indices.length; at++) {
    const index = chosen ? chosen[at] : at;
    if (!(Number.isInteger(index) && index >= 0 && index < size))
      throw new RangeError(`The table has no ${name} ${index}.`);
    indices[at] = index;
  }
  return indices;
}

export function selectSample(binned: BinnedFeatures, target: ArrayLike<number>, options: FitOptions): Sample {
  const heldOut = checkedIndices('row', options.validation?.rows ?? [], binned.rows);
  let training = checkedIndices('row', options.rows, binned.rows);
  if (!options.rows && heldOut.length) {
    const excluded = new Set(heldOut);
    training = training.filter((row) => !excluded.has(row));
  }
  const rows = new Int32Array(training.length + heldOut.length);
  rows.set(training);
  rows.set(heldOut, training.length);

  const sample = {
    rows,
    columns: checkedIndices('column', options.columns, binned.columns),
    trainingRows: training.length,
    target: new Float64Array(rows.length),
    weights: new Float64Array(rows.length),
  };
  rows.forEach((row, at) => {
    const weight = options.weights ? options.weights[row] : 1;
    if (!Number.isFinite(target[row])) throw new RangeError(`Row ${row} has the target ${target[row]}.`);
    if (!(weight >= 0 && weight < Infinity)) throw new RangeError(`Row ${row} has the weight ${weight}.`);
    sample.target[at] = target[row];
    sample.weights[at] = weight;
  });
  if (!sample.weights.subarray(0, training.length).some((weight) => weight > 0))
    throw new Refusal('There is nothing to learn from yet. Import a longer history.');
  return sample;
}

/**
 * Fills `order` with a random `share` of the numbers below `size`, then the rest, and returns how many were
 * drawn. Those drawn ascend, which keeps memory access in order (Knuth's selection sampling).
 */
export function drawShare(order: Int32Array, size: number, share: number, random: Random): number {
  const count = Math.min(size, Math.max(1, Math.round(share * size)));
  for (let index = 0, drawn = 0, rest = count; index < size; index++)
    if (count === size || random() * (size - index) < count - drawn) order[drawn++] = index;
    else order[rest++] = index;
  return count;
}
