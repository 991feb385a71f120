import type { Boundary } from '../../domain/boundary.ts';
import { extentOf } from './locate.ts';

/** The cells that a place overlaps: cell i is at columns[i] and rows[i], and shares areas[i] with it. */
export interface Overlap {
  columns: number[];
  rows: number[];
  areas: number[];
  /** The share of the place that the grid covers. */
  covered: number;
}

/** An overlap below this share of the cell, and of the place, is rounding in a border that follows the cell's edge. */
const SLIVER = 1e-4;
const RADIANS = Math.PI / 180;

/** Rising edges of the cells around evenly or unevenly spaced centres. */
function edgesAround(centres: Float64Array): Float64Array {
  const sorted = centres.toSorted();
  const at = (index: number) =>
    sorted[index] ?? (index < 0 ? 2 * sorted[0] - sorted[1] : 2 * sorted.at(-1)! - sorted.at(-2)!);
  return Float64Array.from({ length: sorted.length + 1 }, (_, index) => (at(index - 1) + at(index)) / 2);
}

/** The last edge at or below the value; -1 if there is none. */
function cellOf(edges: Float64Array, value: number): number {
  let [low, high] = [-1, edges.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (edges[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

function signedArea(ring: number[][]): number {
  return ring.reduce((area, [x, y], index) => {
    const [nextX, nextY] = ring[(index + 1) % ring.length];
    return area + ((x + nextX) / 2 - ring[0][0]) * (nextY - y);
  }, 0);
}

/**
 * The exact area of a polygon in each cell, row by row. By Green's theorem each piece of an edge adds, with its sign,
 * the area between it and the grid's western side: a trapezium in its own cell, and a full strip in those to the west.
 */
function areasInCells(polygon: number[][][], xs: Float64Array, ys: Float64Array): Float64Array {
  const [width, height] = [xs.length - 1, ys.length - 1];
  const areas = new Float64Array(width * height);
  const strips = new Float64Array(width * height);
  const addPiece = (row: number, from: number, to: number, rise: number) => {
    const [west, east] = [Math.min(from, to), Math.max(from, to)];
    for (let column = cellOf(xs, west), last = cellOf(xs, east); column <= last; column++) {
      if (column < 0) continue;
      const [start, end] = [Math.max(west, xs[column]), Math.min(east, xs[column + 1] ?? Infinity)];
      const part = east > west ? (rise * (end - start)) / (east - west) : rise;
      if (column < width) areas[row * width + column] += part * ((start + end) / 2 - xs[column]);
      if (column > 0) strips[row * width + column - 1] += part;
    }
  };
  polygon.forEach((ring, number) => {
    const sign = Math.sign(signedArea(ring)) * (number === 0 ? 1 : -1);
    for (let index = 0; index < ring.length; index++) {
      const [[x, y], [nextX, nextY]] = [ring[index], ring[(index + 1) % ring.length]];
      if (y === nextY) continue;
      const [south, north] = [Math.min(y, nextY), Math.max(y, nextY)];
      const xAt = (latitude: number) => x + ((latitude - y) / (nextY - y)) * (nextX - x);
      for (let row = Math.max(0, cellOf(ys, south)); row < height && ys[row] < north; row++) {
        const [low, high] = [Math.max(south, ys[row]), Math.min(north, ys[row + 1])];
        addPiece(row, xAt(low), xAt(high), sign * Math.sign(nextY - y) * (high - low));
      }
    }
  });
  for (let row = 0; row < height; row++) {
    for (let column = width - 1, rise = 0; column >= 0; column--) {
      rise += strips[row * width + column];
      areas[row * width + column] += rise * (xs[column + 1] - xs[column]);
    }
  }
  return areas;
}

/** How each boundary overlaps a grid with these cell centres, which may rise or fall, and count longitude from 0 to 360. */
export function overlaps(
  boundaries: Boundary[],
  longitudes: Float64Array,
  latitudes: Float64Array,
): Overlap[] {
  const [xs, ys] = [edgesAround(longitudes), edgesAround(latitudes)];
  const stored = (centres: Float64Array, index: number) =>
    centres[0] < centres[1] ? index : centres.length - 1 - index;
  const around = (edges: Float64Array, low: number, high: number) => {
    const first = Math.max(0, cellOf(edges, low));
    return { first, edges: edges.subarray(first, cellOf(edges, high) + 2) };
  };
  return boundaries.map((boundary) => {
    const overlap: Overlap = { columns: [], rows: [], areas: [], covered: 0 };
    const whole = boundary
      .flatMap((polygon) =>
        polygon.map((ring, number) => Math.abs(signedArea(ring)) * (number === 0 ? 1 : -1)),
      )
      .reduce((sum, area) => sum + area, 0);
    for (const polygon of boundary) {
      const { west, east, south, north } = extentOf(polygon[0]);
      for (const turn of [-360, 0, 360]) {
        const [across, up] = [around(xs, west + turn, east + turn), around(ys, south, north)];
        const width = across.edges.length - 1;
        if (width < 1 || up.edges.length < 2) continue;
        const turned = across.edges.map((x) => x - turn);
        areasInCells(polygon, turned, up.edges).forEach((area, cell) => {
          const [column, row] = [across.first + (cell % width), up.first + Math.floor(cell / width)];
          const cellArea = (xs[column + 1] - xs[column]) * (ys[row + 1] - ys[row]);
          if (!(area > SLIVER * Math.min(cellArea, whole))) return;
          overlap.columns.push(stored(longitudes, column));
          overlap.rows.push(stored(latitudes, row));
          // A square degree shrinks with the cosine of its latitude.
          overlap.areas.push(area * Math.cos((RADIANS * (ys[row] + ys[row + 1])) / 2));
          overlap.covered += area / whole;
        });
      }
    }
    return overlap;
  });
}
