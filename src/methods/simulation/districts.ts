import { seededRandom } from '../numerics/random.ts';

/** Made-up districts and their populations, on a grid of four columns and three rows. The last is an island. */
export const DISTRICTS = [
  ['North Coast', 310_000],
  ['Highlands', 185_000],
  ['Upper Valley', 240_000],
  ['North Plateau', 120_000],
  ['Harbour City', 960_000],
  ['Central', 540_000],
  ['Lakeside', 420_000],
  ['East Hills', 150_000],
  ['Delta', 610_000],
  ['Lower Valley', 380_000],
  ['South Plains', 275_000],
  ['Outer Island', 95_000],
] as const;
export const COLUMNS = 4;
const ISLAND = DISTRICTS.length - 1;

type Point = [x: number, y: number];

/** The map's north-west corner lies in open ocean, so that it matches no real place. */
const NORTH_WEST: Point = [-24, -12];
const DEGREES_PER_CELL = 0.8;
/** A border is halved this many times. */
const BORDER_DETAIL = 4;

const cellOf = (district: number): Point => [district % COLUMNS, Math.floor(district / COLUMNS)];

export function areNeighbours(one: number, other: number): boolean {
  const [[x, y], [otherX, otherY]] = [cellOf(one), cellOf(other)];
  return one !== ISLAND && other !== ISLAND && Math.abs(x - otherX) + Math.abs(y - otherY) === 1;
}

/** A shift of up to `size` that depends only on the point, so that two districts draw a shared border alike. */
function shifted(seed: number, [x, y]: Point, size: number): Point {
  const random = seededRandom(seed, 'border', x, y);
  return [x + size * (2 * random() - 1), y + size * (2 * random() - 1)];
}

/** A winding line by midpoint displacement, without its last point. */
function border(seed: number, from: Point, to: Point, depth: number): Point[] {
  if (depth === 0) return [from];
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const middle = shifted(seed, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], 0.16 * length);
  return [...border(seed, from, middle, depth - 1), ...border(seed, middle, to, depth - 1)];
}

/** A district's outline: a closed, anticlockwise ring of longitudes and latitudes. */
export function simulateBoundary(seed: number, district: number): Point[] {
  const [x, y] = cellOf(district);
  const [near, far, irregularity] = district === ISLAND ? [0.45, 0.95, 0.12] : [0, 1, 0.24];
  const square: Point[] = [
    [x + near, y + near],
    [x + near, y + far],
    [x + far, y + far],
    [x + far, y + near],
  ];
  const corners = square.map((corner) => shifted(seed, corner, irregularity));
  const ring = corners.flatMap((corner, index) =>
    border(seed, corner, corners[(index + 1) % 4], BORDER_DETAIL),
  );
  return [...ring, ring[0]].map(([east, south]) => [
    NORTH_WEST[0] + DEGREES_PER_CELL * east,
    NORTH_WEST[1] - DEGREES_PER_CELL * south,
  ]);
}
