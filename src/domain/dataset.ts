import type { Place } from './place.ts';
import type { Observations, Signal } from './signal.ts';

/** A signal's stored values for all places, end to end in shared memory so that every worker reads one copy. */
export interface SignalData {
  signal: Signal;
  observations: Observations;
  /** The observations of placeIds[i] are those from offsets[i] up to offsets[i + 1]. */
  placeIds: Int32Array;
  offsets: Int32Array;
  /** By key, the repairs that the user has switched on or off. */
  switches: Map<string, boolean>;
}

/** What a project holds, the future included. Models never read it directly, only through the as-of view. */
export interface Dataset {
  places: Place[];
  signals: SignalData[];
}

export function sharedInt32(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * length));
}

export function sharedFloat64(length: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(8 * length));
}

export function packSignal(
  signal: Signal,
  byPlace: ReadonlyMap<number, Observations>,
  switches = new Map<string, boolean>(),
): SignalData {
  const offsets = new Int32Array(byPlace.size + 1);
  const parts = [...byPlace.values()];
  parts.forEach((part, index) => (offsets[index + 1] = offsets[index] + part.value.length));
  const length = offsets[parts.length];
  const observations: Observations = {
    firstDay: sharedInt32(length),
    lastDay: sharedInt32(length),
    knownDay: sharedInt32(length),
    value: sharedFloat64(length),
  };
  for (const field of ['firstDay', 'lastDay', 'knownDay', 'value'] as const) {
    parts.forEach((part, index) => observations[field].set(part[field], offsets[index]));
  }
  return { signal, observations, placeIds: Int32Array.from(byPlace.keys()), offsets, switches };
}

/** The observations of the place at `index` in `placeIds`, without copying. */
export function observationsAt({ observations, offsets }: SignalData, index: number): Observations {
  const [start, end] = [offsets[index], offsets[index + 1]];
  return {
    firstDay: observations.firstDay.subarray(start, end),
    lastDay: observations.lastDay.subarray(start, end),
    knownDay: observations.knownDay.subarray(start, end),
    value: observations.value.subarray(start, end),
  };
}
