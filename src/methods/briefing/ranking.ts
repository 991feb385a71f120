import type { PlaceToWatch, Reason } from '../../domain/briefing.ts';
import { compareNames } from '../../domain/words.ts';
import { sum } from '../numerics/summaries.ts';

/** A reason, and the place that it is about. */
export interface Sign extends Reason {
  placeId: number;
  name: string;
}

/** What was observed, or passes the user's own threshold, weighs more than what a model infers. */
const WEIGHTS: Record<Reason['kind'], number> = {
  alert: 3,
  threshold: 3,
  rising: 2,
  reproduction: 2,
  silent: 2,
  index: 1,
  measures: 1,
};

/** The reasons' weight times log(2 + latest count), so that the same signs matter more where there are more cases. */
function urgencyOf({ reasons, latest }: PlaceToWatch): number {
  return sum(reasons.map(({ kind }) => WEIGHTS[kind])) * Math.log(2 + Math.max(0, latest ?? 0));
}

export function rankPlaces(signs: readonly Sign[], latest: ReadonlyMap<number, number>): PlaceToWatch[] {
  return Array.from(
    Map.groupBy(signs, ({ placeId }) => placeId),
    ([placeId, own]) => ({
      placeId,
      name: own[0].name,
      latest: latest.get(placeId) ?? null,
      reasons: own
        .map(({ kind, text, screen }) => ({ kind, text, screen }))
        .sort((one, other) => WEIGHTS[other.kind] - WEIGHTS[one.kind]),
    }),
  ).sort((one, other) => urgencyOf(other) - urgencyOf(one) || compareNames(one.name, other.name));
}
