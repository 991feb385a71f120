import type { Database } from 'better-sqlite3';
import { packSignal, type Dataset, type SignalData } from '../../../domain/dataset.ts';
import type { Day } from '../../../domain/day.ts';
import type { Observations, Signal } from '../../../domain/signal.ts';
import { arrayOf, daysOf } from './blobs.ts';
import { readCorrections, readRepairSwitches } from './corrections.ts';
import { sortObservations } from './observation-order.ts';
import { readDocumentPlaceIds, readPlaces } from './places.ts';

export function readSignals(database: Database): Signal[] {
  return database
    .prepare<[], Signal>(
      'SELECT id, name, unit, kind, cadence FROM signals WHERE import_id IN published_imports ORDER BY id',
    )
    .all();
}

/** By place, the values as imported: of one place, or else of all. */
function readObservations(database: Database, signalId: number, only?: number): Map<number, Observations> {
  const rows = database
    .prepare<number[], Record<keyof Observations, Uint8Array> & { placeId: number }>(
      `SELECT place_id AS placeId, first_days AS firstDay, last_days AS lastDay, known_days AS knownDay,
              given_values AS value
       FROM observations WHERE signal_id = ? ${only ? 'AND place_id = ?' : ''} AND import_id IN published_imports
       ORDER BY place_id, import_id`,
    )
    .all(signalId, ...(only ? [only] : []));
  const byPlace = new Map<number, Observations>();
  for (const [placeId, blocks] of Map.groupBy(rows, (row) => row.placeId)) {
    const joined = (field: keyof Observations) =>
      blocks.length === 1 ? blocks[0][field] : Buffer.concat(blocks.map((block) => block[field]));
    const observations = {
      firstDay: daysOf(joined('firstDay')),
      lastDay: daysOf(joined('lastDay')),
      knownDay: daysOf(joined('knownDay')),
      value: arrayOf(Float64Array, joined('value')),
    };
    if (blocks.length > 1) sortObservations(observations);
    byPlace.set(placeId, observations);
  }
  return byPlace;
}

export function readReportingPlaceIds(database: Database, signalId: number): number[] {
  return database
    .prepare<[number], number>(
      'SELECT DISTINCT place_id FROM observations WHERE signal_id = ? AND import_id IN published_imports',
    )
    .pluck()
    .all(signalId);
}

/** By its last day, each report's latest value as imported. */
export function readGivenValues(database: Database, signalId: number, placeId: number): Map<Day, number> {
  const observations = readObservations(database, signalId, placeId).get(placeId);
  const latest = new Map(
    Array.from(observations?.lastDay ?? [], (day, index) => [day, observations!.value[index]]),
  );
  return new Map([...latest].filter(([, value]) => !Number.isNaN(value)));
}

function readSignalData(database: Database, signal: Signal, corrected: boolean): SignalData {
  const byPlace = readObservations(database, signal.id);
  for (const { placeId, day, given, value, withdrawnAt } of corrected
    ? readCorrections(database, signal.id)
    : []) {
    const observations = byPlace.get(placeId);
    if (withdrawnAt || !observations) continue;
    const values = observations.value.map((held, index) =>
      observations.lastDay[index] === day && held === given ? (value ?? NaN) : held,
    );
    byPlace.set(placeId, { ...observations, value: values });
  }
  return packSignal(signal, byPlace, readRepairSwitches(database, signal.id));
}

/** Every place but those that have only documents, with the named signals or else all of them. */
export function readDataset(
  database: Database,
  signalNames?: readonly string[],
  { corrected = true } = {},
): Dataset {
  const documentPlaces = readDocumentPlaceIds(database);
  return {
    places: readPlaces(database).filter(({ id }) => !documentPlaces.has(id)),
    signals: readSignals(database)
      .filter((signal) => signalNames?.includes(signal.name) ?? true)
      .map((signal) => readSignalData(database, signal, corrected)),
  };
}
