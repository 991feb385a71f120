import type { Database } from 'better-sqlite3';
import { packSignal, type Dataset, type SignalData } from '../../../domain/dataset.ts';
import type { Observations, Signal } from '../../../domain/signal.ts';
import { arrayOf } from './blobs.ts';
import { readDocumentPlaceIds, readPlaces } from './places.ts';

export function readSignals(database: Database): Signal[] {
  return database
    .prepare<[], Signal>(
      'SELECT id, name, unit, kind, cadence FROM signals WHERE import_id IN published_imports ORDER BY id',
    )
    .all();
}

/** Several imports' observations in one order. The sort is stable, so among equals the later import comes last and holds. */
function interleave(blocks: Observations[]): Observations {
  if (blocks.length === 1) return blocks[0];
  const joined = (field: keyof Observations) => blocks.flatMap((block) => Array.from(block[field]));
  const [firstDay, lastDay] = [joined('firstDay'), joined('lastDay')];
  const [knownDay, value] = [joined('knownDay'), joined('value')];
  const order = [...value.keys()].sort(
    (one, other) => lastDay[one] - lastDay[other] || knownDay[one] - knownDay[other],
  );
  const ordered = (values: number[]) => order.map((index) => values[index]);
  return {
    firstDay: new Int32Array(ordered(firstDay)),
    lastDay: new Int32Array(ordered(lastDay)),
    knownDay: new Int32Array(ordered(knownDay)),
    value: new Float64Array(ordered(value)),
  };
}

function readSignalData(database: Database, signal: Signal): SignalData {
  const rows = database
    .prepare<[number], Record<keyof Observations, Uint8Array> & { placeId: number }>(
      `SELECT place_id AS placeId, first_days AS firstDay, last_days AS lastDay, known_days AS knownDay,
              given_values AS value
       FROM observations WHERE signal_id = ? AND import_id IN published_imports ORDER BY place_id, import_id`,
    )
    .all(signal.id);
  const byPlace = new Map<number, Observations>();
  for (const [placeId, blocks] of Map.groupBy(rows, (row) => row.placeId)) {
    const decoded = blocks.map((block) => ({
      firstDay: arrayOf(Int32Array, block.firstDay),
      lastDay: arrayOf(Int32Array, block.lastDay),
      knownDay: arrayOf(Int32Array, block.knownDay),
      value: arrayOf(Float64Array, block.value),
    }));
    byPlace.set(placeId, interleave(decoded));
  }
  const switchedOff = database
    .prepare<[number], string>(
      `SELECT subject FROM corrections WHERE NOT value AND id IN
         (SELECT max(id) FROM corrections WHERE signal_id = ? AND kind = 'repair' GROUP BY subject)`,
    )
    .pluck()
    .all(signal.id);
  return packSignal(signal, byPlace, switchedOff);
}

/** Every place but those that have only documents, with the named signals or else all of them. */
export function readDataset(database: Database, signalNames?: readonly string[]): Dataset {
  const documentPlaces = readDocumentPlaceIds(database);
  return {
    places: readPlaces(database).filter(({ id }) => !documentPlaces.has(id)),
    signals: readSignals(database)
      .filter((signal) => signalNames?.includes(signal.name) ?? true)
      .map((signal) => readSignalData(database, signal)),
  };
}
