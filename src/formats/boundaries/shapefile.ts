import { isUtf8 } from 'node:buffer';
import { read } from 'shapefile';
import { Refusal } from '../../domain/refusal.ts';
import type { RawLayer } from './layer.ts';

/** The files of one shapefile, by extension. */
export type ShapefileParts = Partial<Record<string, Uint8Array>>;

const textOf = (bytes?: Uint8Array) => new TextDecoder().decode(bytes).trim();

/** A .cpg file says "UTF-8", "1256", "ANSI 1252" or "88591". Without one, the format's own default is Western European. */
function encodingOf(dbf: Uint8Array, cpg?: Uint8Array): string {
  const headerLength = dbf[8] + 256 * dbf[9];
  const stated = textOf(cpg)
    .replace(/^(?:ANSI |CP)?(125\d|874)$/i, 'windows-$1')
    .replace(/^(?:ISO )?8859-?(\d+)$/i, 'iso-8859-$1')
    .replace(/^65001$/, 'utf-8');
  return stated || (isUtf8(dbf.subarray(headerLength)) ? 'utf-8' : 'windows-1252');
}

export async function readShapefile(
  name: string,
  { shp, dbf, prj, cpg }: ShapefileParts,
  encoding?: string,
): Promise<RawLayer> {
  if (!shp || !dbf) {
    throw new Refusal(
      `${name} lacks its ${shp ? '.dbf file, which holds the names' : '.shp file, which holds the outlines'}. Keep all the files of a shapefile together, under one name.`,
    );
  }
  const label = encoding ?? encodingOf(dbf, cpg);
  try {
    new TextDecoder(label);
  } catch {
    throw new Refusal(
      `${name}: "${label}" is not a known encoding. Give --encoding one such as utf-8 or windows-1252.`,
    );
  }
  // The header gives the file's length in 16-bit words.
  if (2 * new DataView(shp.buffer, shp.byteOffset).getInt32(24) > shp.length)
    throw new RangeError('It is cut short.');
  const { features } = await read(shp, dbf, { encoding: label });
  return { name, features, projection: textOf(prj) };
}
