import { text } from 'node:stream/consumers';
import { feature } from 'topojson-client';
import { Refusal } from '../../domain/refusal.ts';
import { inChunks } from '../tables/chunks.ts';
import { decode } from '../tables/encoding.ts';
import type { RawLayer } from './layer.ts';

/** A GeoJSON file is one layer, and a TopoJSON file has one for each of its objects. */
export async function readJsonLayers(name: string, bytes: Buffer, encoding?: string): Promise<RawLayer[]> {
  const json = JSON.parse(await text(decode(inChunks(bytes), name, encoding)));
  if (typeof json?.type !== 'string')
    throw new Refusal(`${name} is neither GeoJSON nor TopoJSON. Save it as one of those, or as a shapefile.`);
  const code = /EPSG\D+(?:[\d.]+:)?(\d+)$/i.exec(json.crs?.properties?.name ?? '')?.[1];
  const layerOf = (name: string, content: typeof json): RawLayer => ({
    name,
    features: content.features ?? [content.type === 'Feature' ? content : { geometry: content }],
    // Codes from 4000 to 4999 are mostly longitude and latitude already; one that is not fails the range check.
    projection: code && !/^4\d{3}$/.test(code) ? `EPSG:${code}` : undefined,
  });
  if (json.type !== 'Topology') return [layerOf(name, json)];
  const objects = Object.keys(json.objects);
  return objects.map((key) => layerOf(objects.length > 1 ? key : name, feature(json, json.objects[key])));
}
