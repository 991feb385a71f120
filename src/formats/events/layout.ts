import { nameKey } from '../../domain/names.ts';
import type { Place } from '../../domain/place.ts';
import { COORDINATE_ROLES, detectCoordinateRoles } from '../ingest/coordinates.ts';
import {
  ColumnChoice,
  detectPlaceRoles,
  detectTimeRoles,
  mostly,
  PLACE_ROLES,
  TIME_ROLES,
  type Roles,
} from '../ingest/roles.ts';
import { placeWord, says } from '../ingest/vocabulary.ts';
import type { Column, Table } from '../tables/table.ts';
import { isNumber } from '../values/numbers.ts';
import { headerWords } from '../values/text.ts';

export const EVENT_ROLES = [
  ...TIME_ROLES,
  ...PLACE_ROLES,
  ...COORDINATE_ROLES,
  'fatalities',
  'count',
  'id',
  'timestamp',
] as const;
export type EventRoles = Roles<(typeof EVENT_ROLES)[number]>;

const headed = (pattern: RegExp) => (free: Column[]) =>
  free.find(({ header }) => pattern.test(headerWords(header)));

/** An event names its country, province, district and town. The column that is wanted names these places most often. */
function namingMost(columns: Column[], places: Place[]): Column | undefined {
  const keys = new Set(places.flatMap(({ name, aliases }) => [name, ...aliases].map(nameKey)));
  const scores = columns.map((column) => {
    if (!placeWord(column) && column.cells.length > 4 * keys.size) return 0;
    const isKnown = column.cells.map((cell) => !isNumber(cell) && keys.has(nameKey(String(cell))));
    return column.codes.reduce((count, code) => count + Number(isKnown[code]), 0);
  });
  const best = Math.max(...scores);
  return best > 0 ? columns[scores.indexOf(best)] : undefined;
}

function detectNames(choice: ColumnChoice, places: Place[]): EventRoles {
  const parentIds = new Set(places.map(({ parentId }) => parentId));
  const parents = places.filter(({ id }) => parentIds.has(id));
  const smallest = places.filter(({ id }) => !parentIds.has(id));
  const location = choice.take(
    'location',
    (free) =>
      namingMost(free, smallest) ??
      namingMost(free, parents) ??
      free.find((column) => placeWord(column)?.depth === 1) ??
      detectPlaceRoles(new ColumnChoice(choice.table)).location,
  );
  return {
    location,
    code: choice.take('code', () => undefined),
    parent: choice.take('parent', (free) => namingMost(free, parents)),
  };
}

/** Coordinates place the events if the project has boundaries, unless the user has chosen a column of names. */
export function detectEventRoles(
  table: Table,
  columns: Record<string, string> | undefined,
  places: Place[],
  hasBoundaries: boolean,
): EventRoles {
  const choice = new ColumnChoice(table, columns);
  const id = choice.take('id', headed(/^(event|incident) id( cnty)?$/));
  const date = choice.take('date', headed(/^(event date|date start)$/));
  // Beside an identifier and the event's own date, a timestamp says when the row was last revised.
  const timestamp = choice.take('timestamp', (free) =>
    id && (date ?? free.some(({ header }) => says.plainDate(header)))
      ? headed(/^timestamp$/)(free)
      : undefined,
  );
  const time = date ? { date, start: choice.take('start', () => undefined) } : detectTimeRoles(choice);
  const fatalities = choice.take('fatalities', (free) => {
    const numbers = free.filter((column) => mostly(column, isNumber));
    const deaths = numbers.filter(({ header, tag }) => says.deaths(header) ?? /\+killed/.test(tag));
    return (
      headed(/^(total )?(fatalities|deaths|killed)$|^best$/)(numbers) ??
      (deaths.length === 1 ? deaths[0] : undefined)
    );
  });
  const count = choice.take('count', (free) =>
    headed(/^(number of )?events$|^event count$/)(free.filter((column) => mostly(column, isNumber))),
  );
  const { latitude, longitude } = detectCoordinateRoles(choice);
  const shared = { ...time, id, timestamp, fatalities, count };
  if (latitude && longitude && hasBoundaries && !choice.given('location'))
    return { ...shared, latitude, longitude };
  const names = detectNames(choice, places);
  return names.location ? { ...shared, ...names } : { ...shared, latitude, longitude };
}
