import { normalCdf } from '../numerics/distributions.ts';

/** The two-sided p-value of a correlation, from the series for Student's t at whole degrees of freedom. */
export function correlationPValue(correlation: number, freedom: number): number {
  const sine = Math.abs(correlation);
  const cosineSquared = (1 - sine) * (1 + sine);
  const odd = freedom % 2;
  let term = odd ? (2 / Math.PI) * sine * Math.sqrt(cosineSquared) : sine;
  let remainder = odd ? (2 / Math.PI) * Math.acos(sine) : 1;
  let order = odd + 2;
  for (; order <= freedom; order += 2) {
    remainder -= term;
    term *= (cosineSquared * (order - 1)) / order;
  }
  if (!(remainder < 1e-6)) return remainder;
  // A small remainder has lost its digits, but it equals the rest of the series.
  let tail = 0;
  for (; term > tail * 1e-14; order += 2) {
    tail += term;
    term *= (cosineSquared * (order - 1)) / order;
  }
  return tail;
}

/** MacKinnon's (1994) approximation for the Dickey-Fuller statistic with a constant. */
export function unitRootPValue(statistic: number): number {
  if (statistic > 2.74) return 1;
  if (statistic < -18.83) return 0;
  return normalCdf(
    statistic <= -1.61
      ? 2.1659 + statistic * (1.4412 + statistic * 0.038269)
      : 1.7339 + statistic * (0.93202 - statistic * (0.12745 + statistic * 0.010368)),
  );
}
