import type { Feature, Geometry } from 'geojson';
import type { Boundary } from '../../domain/boundary.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { Cell, Column, Table } from '../tables/table.ts';

/** The features of one shapefile, GeoJSON file or TopoJSON object, as the file has them. */
export interface RawLayer {
  name: string;
  features: Feature<Geometry | null>[];
  /** Well-known text or an EPSG code. Without one, coordinates are longitude and latitude. */
  projection?: string;
}

/** Row r of the table holds the properties of boundaries[r], which is empty if the feature is not an area. */
export interface Layer {
  name: string;
  table: Table;
  boundaries: Boundary[];
}

function polygonsOf(geometry: Geometry | null): Boundary {
  if (geometry?.type === 'Polygon') return [geometry.coordinates];
  if (geometry?.type === 'MultiPolygon') return geometry.coordinates;
  return geometry?.type === 'GeometryCollection' ? geometry.geometries.flatMap(polygonsOf) : [];
}

async function toDegrees({ name, projection }: RawLayer): Promise<(point: number[]) => number[]> {
  if (!projection || /^\s*GEOG/.test(projection)) return (point) => point;
  const { default: proj4 } = await import('proj4');
  try {
    return proj4(projection, 'WGS84').forward;
  } catch {
    throw new Refusal(
      `${name} is in a projection that is not known (${projection.slice(0, 60)}). Save it again in WGS 84 (EPSG:4326).`,
    );
  }
}

/** To about a centimetre, so that a border shared in the file is still shared after reprojection. */
const rounded = (degrees: number) => Math.round(degrees * 1e7) / 1e7;

export async function boundariesOf(layer: RawLayer): Promise<Boundary[]> {
  const convert = await toDegrees(layer);
  const position = ([x, y]: number[]) => {
    if (!Number.isFinite(x) || !Number.isFinite(y)) throw new TypeError('A coordinate is not a number.');
    const [longitude, latitude] = convert([x, y]);
    if (Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90.001)
      return [rounded(longitude), rounded(latitude)];
    throw new Refusal(
      `${layer.name} has the point ${x}, ${y}, which is not a longitude and latitude. Keep a shapefile's .prj file beside it, or save it again in WGS 84 (EPSG:4326).`,
    );
  };
  const closed = (ring: number[][]) => (String(ring[0]) === String(ring.at(-1)) ? ring : [...ring, ring[0]]);
  return layer.features.map(({ geometry }) =>
    polygonsOf(geometry)
      .map((rings) => rings.map((ring) => closed(ring.map(position))))
      .filter(([outer]) => outer?.length >= 4)
      .map((rings) => rings.filter((ring) => ring.length >= 4)),
  );
}

/** Dates and nested values name no place, and are left empty. */
function cellOf(value: unknown): Cell {
  if (typeof value === 'string') return value.replaceAll('\0', '').trim();
  return typeof value === 'number' ? value : '';
}

export function tableOfProperties(name: string, features: RawLayer['features']): Table {
  const rows = features.map(
    ({ id, properties }) =>
      new Map(Object.entries({ ...properties, ...(id !== undefined && { id, ...properties }) })),
  );
  const headers = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const columns = headers.map((header): Column => {
    const codeOf = new Map<Cell, number>([['', 0]]);
    const codes = Int32Array.from(rows, (row) => {
      const cell = cellOf(row.get(header));
      return codeOf.get(cell) ?? codeOf.set(cell, codeOf.size).size - 1;
    });
    return { header, tag: '', cells: [...codeOf.keys()], codes };
  });
  return {
    columns,
    rowNumbers: Int32Array.from(rows, (_, row) => row + 1),
    overlong: new Set(),
    sources: [{ fileName: name, sheet: null, start: 0, headers }],
    sheets: [],
  };
}
