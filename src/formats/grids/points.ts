import type { ImportChoices } from '../../domain/ingest.ts';
import { Refusal } from '../../domain/refusal.ts';
import { readNumbers, readPeriods, valueAt } from '../ingest/columns.ts';
import { detectCoordinateRoles, readDegrees } from '../ingest/coordinates.ts';
import { badRowsQuestion, columnQuestion, Unsettled } from '../ingest/questions.ts';
import { ColumnChoice, detectTimeRoles, mostly } from '../ingest/roles.ts';
import { says } from '../ingest/vocabulary.ts';
import { cellAt, describeRow, describeTable, type Column, type Table } from '../tables/table.ts';
import { isNumber } from '../values/numbers.ts';
import {
  GRID_LIMITS,
  lengthOf,
  SECONDS_PER_DAY,
  stridesOf,
  type Grid,
  type GridFile,
  type Stamp,
} from './grid.ts';
import { daysStamp, stampsOfName } from './times.ts';

const FILLS = [-9999, -9999.9, -999];
/** A unit after a variable's name, as in "rain (mm/day)", "t2m [K]" or "rain_mm". */
const UNIT = /\s*[([](.+)[)\]]$|[_ ](mm(?:[_/](?:day|hr|h))?|k|c)$/i;

const nameOf = ({ header }: Column) => header.replace(UNIT, '');

/** Evenly spaced centres that hold all the positions, since a table may leave out whole rows of sea. */
function axisOf(
  where: string,
  column: Column,
  most: number,
): { centres: Float64Array; indexOf: (row: number) => number } {
  const degrees = readDegrees(column, most);
  const sorted = Float64Array.from(
    new Set(degrees.values.filter((value) => Number.isFinite(value)) as number[]),
  ).sort();
  const span = sorted.at(-1)! - sorted[0];
  const closest = sorted.reduce(
    (gap, value, index) => Math.min(gap, value - (sorted[index - 1] ?? -Infinity)),
    Infinity,
  );
  // Each gap is counted by itself, so that rounded positions do not add up to a cell too many.
  const steps = sorted.reduce(
    (sum, value, index) => sum + (index && Math.round((value - sorted[index - 1]) / closest)),
    0,
  );
  const positionOf = (value: number) => (steps * (value - sorted[0])) / span;
  const isEven = sorted.every((value) => Math.abs(positionOf(value) - Math.round(positionOf(value))) < 0.15);
  if (!isEven || steps < 1 || steps > 50 * sorted.length + 3600) {
    throw new Refusal(
      `${where}, column "${column.header}" does not hold the evenly spaced centres of two or more cells. Readings of stations are imported as counts, with a column of places.`,
    );
  }
  return {
    centres: Float64Array.from({ length: steps + 1 }, (_, index) => sorted[0] + (index * span) / steps),
    indexOf: (row) => Math.round(positionOf(valueAt(degrees, row) ?? NaN)),
  };
}

/** A table with a row for each cell and time, and a column for each variable. */
export function gridFileOfTable(table: Table, choices: ImportChoices): GridFile {
  const where = describeTable(table);
  const choice = new ColumnChoice(table, choices.columns);
  const { latitude, longitude } = detectCoordinateRoles(choice);
  if (!latitude || !longitude) {
    const role = latitude ? 'longitude' : 'latitude';
    throw new Unsettled(columnQuestion(`${where} has no column of ${role}s. Choose one.`, role));
  }
  const [across, up] = [axisOf(where, longitude, 360), axisOf(where, latitude, 90)];
  const periods = readPeriods(table, detectTimeRoles(choice), choices);
  const columns = choice.free.filter((column) => !says.notAValue(column.header) && mostly(column, isNumber));
  const stampsByCode = periods?.values.map((period, code): Stamp | undefined => {
    if (!period) return undefined;
    if (period.lastDay > period.firstDay) return daysStamp(period.firstDay, period.lastDay);
    const [, hours = 0, minutes = 0] = /(\d\d?):(\d\d)/.exec(String(periods.cells[code])) ?? [];
    return { start: period.firstDay * SECONDS_PER_DAY + 60 * (60 * +hours + +minutes) };
  });
  const named = periods ? [] : table.sources.map(({ fileName }) => stampsOfName(fileName, fileName, 1)[0]);
  const stampOf = (row: number) =>
    periods
      ? stampsByCode![periods.codes[row]]
      : named[table.sources.findLastIndex(({ start }) => start <= row)];

  function grid(variable: string): Grid {
    const column = columns.find((column) => nameOf(column) === variable)!;
    const numbers = readNumbers(table, column, { countsPeople: false, decimal: choices.decimal });
    const layers = new Map<number, { stamp: Stamp; rows: number[] }>();
    for (let row = 0; row < table.rowNumbers.length; row++) {
      const [stamp, value] = [stampOf(row), valueAt(numbers, row)];
      const isPlaced = !Number.isNaN(across.indexOf(row) + up.indexOf(row));
      if (stamp && isPlaced && value !== undefined) {
        if (!layers.has(stamp.start)) layers.set(stamp.start, { stamp, rows: [] });
        layers.get(stamp.start)!.rows.push(row);
      } else if (!choices.skipBadRows && (isPlaced || Number.isFinite(value))) {
        const cause =
          value === undefined
            ? `"${cellAt(column, row)}" is not a number`
            : `its ${stamp ? 'position' : 'date'} cannot be read`;
        throw new Unsettled(badRowsQuestion(`${describeRow(table, row)}: ${cause}.`));
      }
    }
    if (across.centres.length * up.centres.length > GRID_LIMITS.cells)
      throw new Refusal(`${where} has positions too far apart for its cells to be one grid. Check them.`);
    const ordered = [...layers.values()].sort((one, other) => one.stamp.start - other.stamp.start);
    const [, bracketed, suffix] = UNIT.exec(column.header) ?? [];
    return {
      variable,
      unit: bracketed ?? suffix?.replace('_', '/') ?? '',
      longitudes: across.centres,
      latitudes: up.centres,
      stamps: ordered.map(({ stamp }) => stamp),
      isDatedByDay: ordered.every(({ stamp }) => stamp.start % SECONDS_PER_DAY === 0),
      scale: 1,
      offset: 0,
      fills: FILLS,
      read(window) {
        const [count, height, width] = [window.layers, window.rows, window.columns].map(lengthOf);
        const values = new Float64Array(count * height * width).fill(NaN);
        ordered.slice(...window.layers).forEach(({ rows }, layer) => {
          for (const row of rows) {
            const [x, y] = [across.indexOf(row) - window.columns[0], up.indexOf(row) - window.rows[0]];
            if (x < 0 || x >= width || y < 0 || y >= height) continue;
            const [at, value] = [(layer * height + y) * width + x, valueAt(numbers, row)!];
            if (Math.abs(values[at] - value) > 0)
              throw new Refusal(
                `${describeRow(table, row)} gives a second value for its cell and time. Keep one of them.`,
              );
            if (!Number.isNaN(value)) values[at] = value;
          }
        });
        const [layers, rows, columns] = stridesOf([count, height, width]);
        return { values, strides: { layers, rows, columns } };
      },
    };
  }
  const variables = columns.map(nameOf);
  return { variables: () => variables, has: (name) => variables.includes(name), grid, close() {} };
}
