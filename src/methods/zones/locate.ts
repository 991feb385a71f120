import type { Boundary } from '../../domain/boundary.ts';

const EDGES_PER_BAND = 8;
const MOST_BANDS = 512;

export function extentOf(points: number[][]): { west: number; east: number; south: number; north: number } {
  let [west, east, south, north] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const [longitude, latitude] of points) {
    west = Math.min(west, longitude);
    east = Math.max(east, longitude);
    south = Math.min(south, latitude);
    north = Math.max(north, latitude);
  }
  return { west, east, south, north };
}

/**
 * Tests whether a point is inside, by counting the edges to its east. Edges are filed by latitude, so that few are
 * looked at. A point on a border that two places share belongs to one of them.
 */
export function pointTest(boundary: Boundary): (longitude: number, latitude: number) => boolean {
  const points = boundary.flat(2);
  const { west, east, south, north } = extentOf(points);
  const bandCount = Math.min(MOST_BANDS, Math.ceil(points.length / EDGES_PER_BAND));
  const bandOf = (latitude: number) => Math.floor(((latitude - south) / (north - south)) * bandCount);
  const bands = Array.from({ length: bandCount + 1 }, (): number[] => []);
  for (const ring of boundary.flat()) {
    ring.forEach((point, index) => {
      const next = ring[(index + 1) % ring.length];
      const [low, high] = point[1] < next[1] ? [point, next] : [next, point];
      for (let band = bandOf(low[1]); band <= bandOf(high[1]); band++)
        bands[band].push(low[0], low[1], high[0], high[1]);
    });
  }
  return (longitude, latitude) => {
    if (!(longitude >= west && longitude <= east && latitude >= south && latitude < north)) return false;
    const edges = bands[bandOf(latitude)];
    let inside = false;
    for (let at = 0; at < edges.length; at += 4) {
      if (latitude < edges[at + 1] || latitude >= edges[at + 3]) continue;
      const along = (latitude - edges[at + 1]) / (edges[at + 3] - edges[at + 1]);
      if (longitude < edges[at] + along * (edges[at + 2] - edges[at])) inside = !inside;
    }
    return inside;
  };
}

/** Whether most of a polygon is inside a boundary, judged on a lattice of points, since borders seldom agree exactly. */
export function liesWithin(polygon: Boundary[number], boundary: Boundary): boolean {
  const { west, east, south, north } = extentOf(polygon[0]);
  const [inPolygon, inBoundary] = [pointTest([polygon]), pointTest(boundary)];
  const shares = Array.from({ length: 10 }, (_, index) => (index + 0.5) / 10);
  const points = shares
    .flatMap((x) => shares.map((y) => [west + x * (east - west), south + y * (north - south)] as const))
    .filter((point) => inPolygon(...point));
  return 2 * points.filter((point) => inBoundary(...point)).length > points.length;
}
