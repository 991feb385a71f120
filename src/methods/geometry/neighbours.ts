import Flatbush from 'flatbush';
import type { Boundary } from '../../domain/boundary.ts';
import { extentOf, pointTest } from '../zones/locate.ts';
import { shrinkAt, simplified, widthOf } from './outline.ts';

/** Borders drawn apart still meet across a gap of 1% of the smaller area's width, up to about 500 m. */
const GAP_SHARE = 0.01;
const WIDEST_GAP = 0.0045;

/** Outlines that only meet at a corner stay close for a few gap widths at most. */
const LEAST_GAPS_ALONG = 5;

interface Edge {
  area: number;
  from: number[];
  to: number[];
}

type Link = (one: number, other: number) => void;

function eachEdge(boundaries: Boundary[], visit: (area: number, from: number[], to: number[]) => void): void {
  boundaries.forEach((boundary, area) => {
    for (const ring of boundary.flat()) {
      for (let index = 1; index < ring.length; index++) {
        const [from, to] = [ring[index - 1], ring[index]];
        if (from[0] !== to[0] || from[1] !== to[1]) visit(area, from, to);
      }
    }
  });
}

/** An edge that two areas have in common makes them neighbours, however short it is. */
function linkSharedEdges(boundaries: Boundary[], link: Link): void {
  const byMidpoint = new Map<number, Edge>();
  const same = (one: number[], other: number[]) => one[0] === other[0] && one[1] === other[1];
  eachEdge(boundaries, (area, from, to) => {
    const key = from[0] + to[0] + Math.PI * (from[1] + to[1]);
    const twin = byMidpoint.get(key);
    if (twin && (same(twin.from, to) || same(twin.from, from))) link(area, twin.area);
    else byMidpoint.set(key, { area, from, to });
  });
}

/** The length of `edge` that has `other` alongside it, no further off than `gap`. */
function lengthAlongside({ from, to }: Edge, other: Edge, gap: number): number {
  const shrink = shrinkAt(from[1]);
  const [east, north] = [(to[0] - from[0]) * shrink, to[1] - from[1]];
  const length = Math.hypot(east, north);
  const alongAndAcross = (point: number[]) => {
    const [x, y] = [(point[0] - from[0]) * shrink, point[1] - from[1]];
    return [(x * east + y * north) / length, (y * east - x * north) / length];
  };
  const [[along, across], [alongEnd, acrossEnd]] = [alongAndAcross(other.from), alongAndAcross(other.to)];
  // The shares of the way along `other` at which it enters and leaves the strip beside `edge`.
  const crossings = [(-gap - across) / (acrossEnd - across), (gap - across) / (acrossEnd - across)];
  const [enters, leaves] = [Math.max(0, Math.min(...crossings)), Math.min(1, Math.max(...crossings))];
  if (!(enters < leaves)) return 0;
  const reach = (share: number) => Math.min(length, Math.max(0, along + share * (alongEnd - along)));
  return Math.abs(reach(leaves) - reach(enters));
}

function linkNearEdges(boundaries: Boundary[], link: Link): void {
  const gaps = boundaries.map((boundary) => Math.min(WIDEST_GAP, GAP_SHARE * widthOf(boundary)));
  // Detail finer than the gap would only multiply the edges to compare.
  const coarse = boundaries.map((boundary, area) => simplified(boundary, gaps[area] / 4));
  const edges: Edge[] = [];
  eachEdge(coarse, (area, from, to) => edges.push({ area, from, to }));
  if (edges.length === 0) return;
  const boxOf = ({ from, to }: Edge, margin: number) =>
    [
      Math.min(from[0], to[0]) - margin,
      Math.min(from[1], to[1]) - margin,
      Math.max(from[0], to[0]) + margin,
      Math.max(from[1], to[1]) + margin,
    ] as const;
  const index = new Flatbush(edges.length);
  for (const edge of edges) index.add(...boxOf(edge, 0));
  index.finish();

  const lengths = boundaries.map(() => new Map<number, number>());
  for (const edge of edges) {
    const margin = gaps[edge.area] / Math.max(0.1, shrinkAt(edge.from[1]));
    for (const found of index.search(...boxOf(edge, margin), (other) => edges[other].area > edge.area)) {
      const other = edges[found];
      const gap = Math.min(gaps[edge.area], gaps[other.area]);
      const length = (lengths[edge.area].get(other.area) ?? 0) + lengthAlongside(edge, other, gap);
      lengths[edge.area].set(other.area, length);
      if (length > LEAST_GAPS_ALONG * gap) link(edge.area, other.area);
    }
  }
}

/** A town is often drawn on top of its district, with no hole cut for it. */
function linkEnclaves(boundaries: Boundary[], link: Link): void {
  const extents = boundaries.map((boundary) => extentOf(boundary.flatMap(([outer]) => outer)));
  const index = new Flatbush(extents.length);
  for (const { west, south, east, north } of extents) index.add(west, south, east, north);
  index.finish();
  extents.forEach(({ west, south, east, north }, around) => {
    const within = index.search(west, south, east, north, (area) => {
      const own = extents[area];
      return own.west > west && own.east < east && own.south > south && own.north < north;
    });
    if (within.length === 0) return;
    const isInside = pointTest(boundaries[around]);
    for (const area of within)
      if (boundaries[area][0][0].every(([x, y]) => isInside(x, y))) link(area, around);
  });
}

/** Maps are cut at 180°, or at 0° if they run to 360°. The parts at the western cut, moved a turn east, meet those at the eastern one. */
function joinedAtCut(boundaries: Boundary[]): Boundary[] {
  const reach = 10 * WIDEST_GAP;
  const east = boundaries.flat().reduce((most, [outer]) => Math.max(most, extentOf(outer).east), -Infinity);
  return boundaries.map((boundary) => [
    ...boundary,
    ...boundary
      .filter(([outer]) => extentOf(outer).west + 360 <= east + reach)
      .map((rings) => rings.map((ring) => ring.map(([x, y]) => [x + 360, y]))),
  ]);
}

/** The pairs of ids whose areas share a stretch of border, the lower id first. A corner is not a border. */
export function neighbouringPairs(byId: ReadonlyMap<number, Boundary>): [number, number][] {
  if (byId.size < 2) return [];
  const ids = [...byId.keys()].sort((one, other) => one - other);
  const boundaries = ids.map((id) => byId.get(id)!);
  const later = ids.map(() => new Set<number>());
  const link: Link = (one, other) => one !== other && later[Math.min(one, other)].add(Math.max(one, other));
  linkSharedEdges(boundaries, link);
  linkNearEdges(joinedAtCut(boundaries), link);
  linkEnclaves(boundaries, link);
  return later.flatMap((others, area) =>
    [...others].sort((one, other) => one - other).map((other): [number, number] => [ids[area], ids[other]]),
  );
}
