import { feature } from 'topojson-client';
import atlas from 'world-atlas/countries-50m.json' with { type: 'json' };
import type { Boundary, PlaceShape } from '../domain/boundary.ts';
import { simplified, widthOf } from '../methods/geometry/outline.ts';
import { countryOf } from '../methods/places/countries.ts';

type Topology = Parameters<typeof feature>[0];
type Countries = Extract<Topology['objects'][string], { type: 'GeometryCollection' }>;

const ANTARCTICA = '010';
/** In degrees: under a pixel on a map of the world. */
const TOLERANCE = 0.15;

/** The atlas is on a sphere. On a flat map, a ring that crosses the 180th meridian must go on eastward. */
function unbroken(ring: number[][]): number[][] {
  const crosses = ring.some(([longitude], at) => at > 0 && Math.abs(longitude - ring[at - 1][0]) > 180);
  return crosses ? ring.map(([x, y]) => [x < 0 ? x + 360 : x, y]) : ring;
}

/**
 * Natural Earth's countries, under the id and name of the place that each is; the rest get negative ids.
 * There are none unless most places are countries, since a district may share a country's name.
 */
export function outlines({ places }: { places: { id: number; name: string }[] }): { shapes: PlaceShape[] } {
  const byCode = Map.groupBy(places, ({ name }) => countryOf(name)?.numeric);
  if (2 * (byCode.get(undefined)?.length ?? 0) >= places.length) return { shapes: [] };
  const topology = atlas as unknown as Topology;
  const { features } = feature(topology, topology.objects.countries as Countries);
  // Territories without a code of their own come by name, and Australia comes in two parts.
  const countries = Map.groupBy(features, ({ id, properties }) => {
    const { name } = properties as { name: string };
    return String(id ?? countryOf(name)?.numeric ?? name);
  });
  countries.delete(ANTARCTICA);
  const shapes = [...countries].map(([code, parts], index) => {
    const boundary: Boundary = parts
      .flatMap(({ geometry }) => {
        if (geometry.type === 'Polygon') return [geometry.coordinates];
        return geometry.type === 'MultiPolygon' ? geometry.coordinates : [];
      })
      .map((polygon) => polygon.map(unbroken));
    const place = byCode.get(code)?.[0];
    return {
      placeId: place?.id ?? -1 - index,
      name: place?.name ?? countryOf(code)?.name ?? code,
      boundary: simplified(boundary, Math.min(TOLERANCE, widthOf(boundary) / 30)),
    };
  });
  return { shapes };
}
