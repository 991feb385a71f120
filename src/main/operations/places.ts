import * as z from 'zod';
import type { Place } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import { leavePlaceOut, mergePlace } from '../store/changes.ts';
import { id, operation } from './operation.ts';
import type { Session } from './session.ts';

function placeOf(session: Session, placeId: number): Place {
  const place = session.summary.places.find((candidate) => candidate.id === placeId);
  if (!place) throw new Refusal('That place is not in the project.');
  return place;
}

export const placeOperations = {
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
