import * as z from 'zod';
import type { CorrectionState } from '../../domain/correction.ts';
import { describeDay } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted } from '../../domain/words.ts';
import { addCorrection, withdrawCorrection } from '../store/corrections.ts';
import { readCorrections } from '../store/read/corrections.ts';
import { readGivenValues, readReportingPlaceIds } from '../store/read/dataset.ts';
import { undoImport } from '../store/undo-import.ts';
import { importing } from './import.ts';
import { day, id, operation } from './operation.ts';

const signal = z.string().optional();

export const correctionOperations = {
  /** The places with reports of their own, which for a merged place are its parts. */
  'corrections.places': operation({ signal }, (input, session) =>
    readReportingPlaceIds(session.store.database, session.signal(input.signal).id),
  ),

  /** One place's reports as imported, by their last days. */
  'corrections.reports': operation({ signal, placeId: id }, (input, session) => {
    const given = readGivenValues(session.store.database, session.signal(input.signal).id, input.placeId);
    return { days: Int32Array.from(given.keys()), values: Float64Array.from(given.values()) };
  }),

  'corrections.list': operation({ signal }, (input, session) => {
    const { database } = session.store;
    const signalId = session.signal(input.signal).id;
    return readCorrections(database, signalId).map((correction) => {
      let state: CorrectionState = 'In use';
      if (correction.withdrawnAt) state = 'Withdrawn';
      else if (
        readGivenValues(database, signalId, correction.placeId).get(correction.day) !== correction.given
      )
        state = 'Report revised since';
      return { ...correction, state };
    });
  }),

  /** A value of null makes the report unknown. */
  'corrections.add': operation(
    { signal, placeId: id, day, value: z.number().nullable(), note: z.string().trim().max(1000).default('') },
    ({ signal: name, ...correction }, session) => {
      const { database } = session.store;
      const signal = session.signal(name);
      const reports = readGivenValues(database, signal.id, correction.placeId);
      const given = reports.get(correction.day);
      if (given === undefined) {
        const distance = (day: number) => Math.abs(day - correction.day);
        const nearest = [...reports.keys()].sort((one, other) => distance(one) - distance(other)).at(0);
        throw new Refusal(
          nearest === undefined
            ? `That place has no reports of ${signal.name} of its own. Choose the place that reported the value.`
            : `No report of ${signal.name} there ends on ${describeDay(correction.day)}. The nearest ends on ${describeDay(nearest)}.`,
        );
      }
      if (signal.kind !== 'level' && (correction.value ?? 0) < 0)
        throw new Refusal('A count cannot be below zero. Give zero or more, or make it unknown.');
      addCorrection(database, signal.id, { ...correction, given });
      session.changed();
    },
  ),

  'corrections.withdraw': operation({ id }, (input, session) => {
    withdrawCorrection(session.store.database, input.id);
    session.changed();
  }),

  /** Returns what was done, in words. */
  'import.undo': operation({ id }, async (input, session) => {
    if (importing.has(session) || session.jobs.list().length > 0)
      throw new Refusal('Other work is under way. Wait for it to finish, or cancel it.');
    importing.add(session);
    try {
      const results = await session.jobs.run('Undoing the import', () =>
        undoImport(session.store.database, input.id),
      );
      session.changed();
      return `The import was undone${results > 0 ? `, and ${counted(results, 'result')} made since then removed` : ''}.`;
    } finally {
      importing.delete(session);
    }
  }),
};
