import type { Observations } from '../../../domain/signal.ts';

/**
 * Sorts several imports' observations in place, by last day and then by the day they became known.
 * The sort is stable, so among equals the later import comes last and holds.
 */
export function sortObservations({ firstDay, lastDay, knownDay, value }: Observations): void {
  const compare = (one: number, other: number) =>
    lastDay[one] - lastDay[other] || knownDay[one] - knownDay[other];
  // A later import usually touches only the last few periods, so the start that is already in place is left alone.
  let start = 1;
  while (start < value.length && compare(start - 1, start) <= 0) start++;
  if (start >= value.length) return;
  let earliest = start;
  for (let index = start; index < value.length; index++) if (compare(index, earliest) < 0) earliest = index;
  while (start > 0 && compare(start - 1, earliest) > 0) start--;

  const order = Array.from({ length: value.length - start }, (_, index) => start + index).sort(compare);
  for (const field of [firstDay, lastDay, knownDay, value]) {
    const sorted = order.map((index) => field[index]);
    field.set(sorted, start);
  }
}
