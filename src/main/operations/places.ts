import * as z from 'zod';
import { shownNeighbours, shownPlaceIds, type Place } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import { editNeighbours, leavePlaceOut, mergePlace } from '../store/changes.ts';
import { id, operation } from './operation.ts';
import type { Session } from './session.ts';

function placeOf(session: Session, placeId: number): Place {
  const place = session.summary.places.find((candidate) => candidate.id === placeId);
  if (!place) throw new Refusal('That place is not in the project.');
  return place;
}

/** Only what differs is recorded, so that later boundaries still settle the other pairs. */
function setNeighbours(session: Session, placeId: number, neighbours: number[]): void {
  const { places } = session.summary;
  const shownAs = shownPlaceIds(places);
  const [whole, ...wanted] = [placeId, ...neighbours].map((given) => {
    if (shownAs.has(given)) return shownAs.get(given)!;
    throw new Refusal(
      `${placeOf(session, given).name} is left out. Bring it back before giving it neighbours.`,
    );
  });
  if (wanted.includes(whole))
    throw new Refusal(`${placeOf(session, whole).name} cannot be its own neighbour.`);
  const before = new Set(shownNeighbours(places).get(whole));
  const after = new Set(wanted);
  const parted = before.difference(after);
  const edits = [
    ...[...after.difference(before)].map((other) => ({ one: whole, other, touching: true })),
    // A merged place borders whatever its parts do.
    ...places
      .filter((part) => shownAs.get(part.id) === whole)
      .flatMap((part) =>
        part.neighbours
          .filter((other) => parted.has(shownAs.get(other)!))
          .map((other) => ({ one: part.id, other, touching: false })),
      ),
  ];
  if (edits.length === 0) return;
  editNeighbours(session.store.database, edits);
  session.changed();
}

export const placeOperations = {
  'places.map': operation({}, (_, session) =>
    session.jobs.pool.run('places.map', { project: session.store.path }),
  ),

  /** The world, if most of these places are countries; else the project's own boundaries. */
  'places.outlines': operation({ placeIds: z.array(id) }, async ({ placeIds }, session) => {
    const wanted = new Set(placeIds);
    const places = session.summary.places.filter((place) => wanted.has(place.id));
    const world = await session.jobs.pool.run('world.outlines', { places });
    if (world.shapes.length > 0) return world;
    return session.jobs.pool.run('places.map', { project: session.store.path });
  }),

  'places.setNeighbours': operation(
    { placeId: id, neighbours: z.array(id) },
    ({ placeId, neighbours }, session) => setNeighbours(session, placeId, neighbours),
  ),

  'places.merge': operation({ placeId: id, into: id.nullable() }, ({ placeId, into }, session) => {
    const place = placeOf(session, placeId);
    const whole = into === null ? null : (placeOf(session, into).mergedInto ?? into);
    if (whole === placeId)
      throw new Refusal(`${place.name} cannot be merged into itself or one of its own parts.`);
    mergePlace(session.store.database, placeId, whole);
    session.changed();
  }),

  'places.leaveOut': operation({ placeId: id, leftOut: z.boolean() }, ({ placeId, leftOut }, session) => {
    leavePlaceOut(session.store.database, placeOf(session, placeId).id, leftOut);
    session.changed();
  }),
};
