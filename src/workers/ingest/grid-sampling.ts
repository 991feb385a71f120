import { Refusal } from '../../domain/refusal.ts';
import { counted } from '../../domain/words.ts';
import { GRID_LIMITS, lengthOf, type Grid, type Range } from '../../formats/grids/grid.ts';
import type { Quantity } from '../../formats/grids/units.ts';
import type { ZoneCells } from '../../methods/zones/statistics.ts';
import { overlaps } from '../../methods/zones/weights.ts';
import type { Zone } from './zonal.ts';

/** Which cells of a grid the places need. It is worked out once for all files with that grid. */
export interface Sampling extends Pick<Grid, 'longitudes' | 'latitudes'> {
  window: { rows: Range; columns: Range };
  /** The needed cells, counted from the window's corner. */
  rows: Int32Array;
  columns: Int32Array;
  /** For each zone; it has no cells if too little of it is on the grid. */
  zones: ZoneCells[];
}

const LEAST_COVERED = 0.5;
const BLOCK_VALUES = 16e6;
/** Packing leaves dry cells a little below zero. Anything lower marks a missing value. */
const LOWEST_AMOUNT = -0.1;

function checkAxes(fileName: string, { longitudes, latitudes }: Grid): void {
  const isAxis = (centres: Float64Array, most: number) =>
    centres.length > 1 &&
    centres.every(
      (centre, index) =>
        Math.abs(centre) <= most &&
        (index === 0 || (centre - centres[index - 1]) * (centres[1] - centres[0]) > 0),
    );
  if (isAxis(longitudes, 540) && isAxis(latitudes, 90.001)) return;
  throw new Refusal(
    `${fileName} needs two or more longitudes and latitudes, in degrees and in order. Download a larger area, on a latitude-longitude grid.`,
  );
}

const describeAxis = (centres: Float64Array) =>
  [centres[0], centres.at(-1)!]
    .sort((one, other) => one - other)
    .map((degrees) => degrees.toFixed(2))
    .join(' to ');

export function samplingOf(fileName: string, grid: Grid, zones: Zone[]): Sampling {
  checkAxes(fileName, grid);
  const { longitudes, latitudes } = grid;
  const positions = new Map<number, number>();
  const zoneCells = overlaps(
    zones.map(({ boundary }) => boundary),
    longitudes,
    latitudes,
  ).map(({ rows, columns, areas, covered }) => ({
    areas: Float64Array.from(areas),
    cells: Int32Array.from(covered < LEAST_COVERED ? [] : rows, (row, index) => {
      const cell = row * longitudes.length + columns[index];
      if (!positions.has(cell)) positions.set(cell, positions.size);
      return positions.get(cell)!;
    }),
  }));
  if (positions.size === 0) {
    throw new Refusal(
      `${fileName} covers no place of the project: it has longitudes ${describeAxis(longitudes)} and latitudes ${describeAxis(latitudes)}. Download the project's area.`,
    );
  }
  const rows = Int32Array.from(positions.keys(), (cell) => cell / longitudes.length);
  const columns = Int32Array.from(positions.keys(), (cell) => cell % longitudes.length);
  const rangeOf = (indices: Int32Array): Range => [
    indices.reduce((one, other) => Math.min(one, other)),
    indices.reduce((one, other) => Math.max(one, other)) + 1,
  ];
  const window = { rows: rangeOf(rows), columns: rangeOf(columns) };
  if (lengthOf(window.rows) * lengthOf(window.columns) > GRID_LIMITS.cells) {
    throw new Refusal(
      `${fileName} has more than ${counted(GRID_LIMITS.cells, 'cell')} over the project's area. Download a coarser grid.`,
    );
  }
  return {
    longitudes,
    latitudes,
    window,
    rows: rows.map((row) => row - window.rows[0]),
    columns: columns.map((column) => column - window.columns[0]),
    zones: zoneCells,
  };
}

export function fitsGrid(sampling: Sampling, grid: Grid): boolean {
  const bytesOf = (centres: Float64Array) => Buffer.from(centres.buffer);
  return (['longitudes', 'latitudes'] as const).every((axis) =>
    bytesOf(sampling[axis]).equals(bytesOf(grid[axis])),
  );
}

/** For each layer in turn, the needed cells in the quantity's unit, with NaN where there is no value. */
export async function* sampledLayers(
  grid: Grid,
  { window, rows, columns }: Sampling,
  { factor, shift, isAmount }: Quantity,
): AsyncGenerator<[layer: number, values: Float64Array]> {
  const { scale, offset, stamps, valid: [lowest, highest] = [-Infinity, Infinity] } = grid;
  // A fill value is often stated in another precision than the cells have.
  const fills = Float32Array.from(grid.fills);
  const together = Math.ceil(BLOCK_VALUES / (lengthOf(window.rows) * lengthOf(window.columns)));
  for (let first = 0; first < stamps.length; first += together) {
    const layers: Range = [first, Math.min(stamps.length, first + together)];
    const { values: stored, strides } = await grid.read({ ...window, layers });
    for (let layer = 0; layer < lengthOf(layers); layer++) {
      const values = new Float64Array(rows.length);
      for (let cell = 0; cell < values.length; cell++) {
        const raw =
          stored[layer * strides.layers + rows[cell] * strides.rows + columns[cell] * strides.columns];
        const value = (raw * scale + offset) * factor + shift;
        let isMissing =
          !Number.isFinite(value) || (isAmount && value < LOWEST_AMOUNT) || raw < lowest || raw > highest;
        for (let fill = 0; fill < fills.length; fill++) isMissing ||= fills[fill] === Math.fround(raw);
        values[cell] = isMissing ? NaN : isAmount ? Math.max(0, value) : value;
      }
      yield [first + layer, values];
    }
  }
}
