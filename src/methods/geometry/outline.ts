import simplify from 'simplify-js';
import type { Boundary } from '../../domain/boundary.ts';

/** How much shorter a degree of longitude is than one of latitude. */
export const shrinkAt = (latitude: number) => Math.cos((latitude * Math.PI) / 180);

function ringArea(ring: number[][]): number {
  let twice = 0;
  for (let index = 1; index < ring.length; index++)
    twice += (ring[index][0] - ring[index - 1][0]) * (ring[index][1] + ring[index - 1][1]);
  return (Math.abs(twice) / 2) * shrinkAt(ring[0][1]);
}

/** The side of a square as large as the outer rings, in degrees of latitude. */
export function widthOf(boundary: Boundary): number {
  return Math.sqrt(boundary.reduce((area, [outer]) => area + ringArea(outer), 0));
}

function simplifiedRing(ring: number[][], tolerance: number): number[][] {
  return simplify(
    ring.map(([x, y]) => ({ x, y })),
    tolerance,
    true,
  ).map(({ x, y }) => [x, y]);
}

/** Douglas-Peucker: no point moves by more than `tolerance` degrees, and rings narrower than that go. */
export function simplified(boundary: Boundary, tolerance: number): Boundary {
  const kept = boundary
    .map((rings) => rings.map((ring) => simplifiedRing(ring, tolerance)))
    .filter(([outer]) => outer.length >= 4)
    .map((rings) => rings.filter((ring) => ring.length >= 4));
  return kept.length > 0 ? kept : boundary;
}
