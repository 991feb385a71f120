import type { PlaceShape } from '../domain/boundary.ts';
import { shownPlaceIds } from '../domain/place.ts';
import { readBoundaries } from '../main/store/read/boundaries.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readPlaces } from '../main/store/read/places.ts';
import { simplified, widthOf } from '../methods/geometry/outline.ts';

/** The places as shown, the largest first so that none hides another. A merged place has its parts’ outlines. */
export function map({ project }: { project: string }): { shapes: PlaceShape[] } {
  const [places, boundaries] = readProject(
    project,
    (database) => [readPlaces(database), readBoundaries(database)] as const,
  );
  const shownAs = shownPlaceIds(places);
  const outlined = Map.groupBy(boundaries.keys(), (id) => shownAs.get(id));
  const shapes = places
    .filter(({ id }) => outlined.has(id))
    .map(({ id, name }) => {
      const boundary = outlined.get(id)!.flatMap((part) => boundaries.get(part)!);
      return { placeId: id, name, boundary, width: widthOf(boundary) };
    })
    .sort((one, other) => other.width - one.width);
  // Under a pixel on a map of the whole area, and finer for places too small for that.
  const tolerance = Math.sqrt(shapes.reduce((area, { width }) => area + width ** 2, 0)) / 1500;
  return {
    shapes: shapes.map(({ placeId, name, boundary, width }) => ({
      placeId,
      name,
      boundary: simplified(boundary, Math.min(tolerance, width / 30)),
    })),
  };
}
