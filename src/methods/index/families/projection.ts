import { Refusal } from '../../../domain/refusal.ts';
import { dot } from '../../numerics/linear-algebra.ts';
import { sum } from '../../numerics/summaries.ts';
import type { Member, Panel } from '../member.ts';

/** One weight for each signal. */
export type Weights = number[];

interface Projection extends Omit<Member<Weights>, 'latent'> {
  leastSignals: number;
  leastPeriods: number;
}

export const EVERY_TRANSFORMATION = ['levels', 'logs', 'differences', 'growth'] as const;

export function varies(panel: Panel): boolean {
  return panel.some((series) => series.some((value) => Math.abs(value - series[0]) > 1e-9));
}

/** The weighted sum of the signals. Inner loops pass a `result` to reuse. */
export function project(
  weights: ArrayLike<number>,
  panel: Panel,
  result: Float64Array = new Float64Array(panel[0].length),
): Float64Array {
  result.fill(0);
  for (let signal = 0; signal < panel.length; signal++) {
    const series = panel[signal];
    const weight = weights[signal];
    for (let period = 0; period < result.length; period++) result[period] += weight * series[period];
  }
  return result;
}

/** The sum of the rows, each times its coefficient. */
export function combine(coefficients: number[], rows: number[][]): number[] {
  return rows[0].map((_, at) => rows.reduce((total, row, index) => total + coefficients[index] * row[at], 0));
}

export function multiply(matrix: number[][], vector: number[]): number[] {
  return matrix.map((row) => dot(row, vector));
}

/** A member whose latent series is a weighted sum of the signals. */
export function projectionMember({ leastSignals, leastPeriods, ...member }: Projection): Member<Weights> {
  return {
    ...member,
    fit(panel, random) {
      if (panel.length < leastSignals) throw new Refusal(`It needs at least ${leastSignals} signals.`);
      if (panel[0].length < leastPeriods) throw new Refusal(`It needs at least ${leastPeriods} periods.`);
      if (!varies(panel)) throw new Refusal('It needs a signal that changes over time.');
      const weights = member.fit(panel, random);
      const length = Math.sqrt(dot(weights, weights));
      if (!(length > 0)) throw new Refusal('It found nothing that the signals share.');
      return weights.map((weight) => weight / (sum(weights) < 0 ? -length : length));
    },
    latent: project,
  };
}
