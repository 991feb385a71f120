import { dayOf } from '../../../domain/day.ts';
import { MOST_HORIZONS } from '../../../domain/forecast.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { MOST_TOPICS } from '../../../domain/topic-views.ts';
import { MalformedValue } from './failures.ts';

/** Wider than any date that an import accepts. */
export const EARLIEST_STORED_DAY = dayOf(1400, 1, 1);
export const LATEST_STORED_DAY = dayOf(2600, 1, 1);
export const MOST_DOCUMENTS = 100_000_000;

type Limits = readonly [least: number, most: number];

const DAYS: Limits = [EARLIEST_STORED_DAY, LATEST_STORED_DAY];

/** The fields whose numbers decide how much is laid out, wherever in a value they stand. */
const LIMITS = new Map<string, Limits>([
  ...['origin', 'origins', 'days', 'week', 'weeks', 'from', 'to'].map((name) => [name, DAYS] as const),
  ['horizon', [0, MOST_HORIZONS]],
  ['horizons', [0, MOST_HORIZONS]],
  ['topics', [0, MOST_TOPICS]],
  ['documents', [0, MOST_DOCUMENTS]],
  ['pages', [0, MOST_DOCUMENTS / 1000]],
  ['depth', [0, 16]],
]);

function checkSizes(value: unknown, limits?: Limits): void {
  if (typeof value === 'number') {
    if (limits && (value < limits[0] || value > limits[1])) throw new MalformedValue();
  } else if (Array.isArray(value)) {
    if (limits || typeof value[0] !== 'number') for (const item of value) checkSizes(item, limits);
  } else if (typeof value === 'object' && value !== null) {
    for (const [name, field] of Object.entries(value)) checkSizes(field, LIMITS.get(name));
  }
}

let valuesRead = 0;

/** Every JSON value passes here on its way out of a project, which may come from anyone. */
export function admit<Value>(value: Value): Value {
  valuesRead++;
  checkSizes(value);
  return value;
}

/** A value of the wrong shape shows only when code trips on it. If `work` had read any, the user is told what to try. */
export async function withStoredValues<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const before = valuesRead;
  try {
    return await work();
  } catch (error) {
    if (valuesRead === before || !(error instanceof TypeError || error instanceof RangeError)) throw error;
    throw new Refusal(
      `Something stored in the project could not be used, and may be damaged. Make that result again, or ask for another copy of the project. If that does not help, the fault is EpiDesk's: ${error.message}`,
      { cause: error },
    );
  }
}
