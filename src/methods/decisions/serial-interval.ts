import gammainc from '@stdlib/math-base-special-gammainc';
import type { SerialInterval } from '../../domain/decisions.ts';
import { sum } from '../numerics/summaries.ts';

const COVERED = 0.999;
const LONGEST = 365;

/** The share of intervals of 0, 1, 2... days: a gamma shifted by one day, shared linearly between whole days (Cori 2013). */
export function serialWeights({ mean, deviation }: SerialInterval): number[] {
  const shape = ((mean - 1) / deviation) ** 2;
  const scale = deviation ** 2 / (mean - 1);
  /** The integral of the distribution function, whose second difference is the weight. */
  const integral = (days: number) =>
    days <= 0 ? 0 : days * gammainc(days / scale, shape) - shape * scale * gammainc(days / scale, shape + 1);
  const weights = [0];
  for (let lag = 1; lag <= LONGEST && sum(weights) < COVERED; lag++) {
    weights.push(Math.max(0, integral(lag) - 2 * integral(lag - 1) + integral(lag - 2)));
  }
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
