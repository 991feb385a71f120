import type { StoredTimeline } from '../domain/interventions.ts';
import { Refusal } from '../domain/refusal.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readResult } from '../main/store/read/runs.ts';

/** The topic shares that a timeline used for one place, as [week][topic]. A week without news has none. */
export function shares({
  project,
  runId,
  placeId,
}: {
  project: string;
  runId: number;
  placeId: number;
}): number[][] {
  const { places, weeks, shares } = readProject(project, (database) =>
    readResult<StoredTimeline>(database, runId),
  );
  const place = places.findIndex(({ id }) => id === placeId);
  if (place < 0) throw new Refusal('The timeline has no such place. Choose one that it shows.');
  return shares.slice(place * weeks.length, (place + 1) * weeks.length);
}
