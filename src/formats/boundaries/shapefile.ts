import { read } from 'shapefile';
import { Refusal } from '../../domain/refusal.ts';
import { decoderFor } from '../tables/encoding.ts';
import type { RawLayer } from './layer.ts';

/** The files of one shapefile, by extension. */
export type ShapefileParts = Partial<Record<string, Uint8Array>>;

const textOf = (bytes?: Uint8Array) => new TextDecoder().decode(bytes).trim();

/** A .cpg file says "UTF-8", "1256", "ANSI 1252" or "88591". */
const statedEncoding = (cpg?: Uint8Array) =>
  textOf(cpg)
    .replace(/^(?:ANSI |CP)?(125\d|874)$/i, 'windows-$1')
    .replace(/^(?:ISO )?8859-?(\d+)$/i, 'iso-8859-$1')
    .replace(/^65001$/, 'utf-8') || undefined;

/** The text of a .dbf file follows its header, and is padded with control characters or spaces. */
const recordsOf = (dbf: Uint8Array) => dbf.subarray(dbf[8] + 256 * dbf[9]).filter((byte) => byte >= 32);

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
  const decoder = decoderFor(recordsOf(dbf), name, encoding ?? statedEncoding(cpg));
  // The header gives the file's length in 16-bit words.
  if (2 * new DataView(shp.buffer, shp.byteOffset).getInt32(24) > shp.length)
    throw new RangeError('It is cut short.');
  const { features } = await read(shp, dbf, { encoding: decoder.encoding });
  return { name, features, projection: textOf(prj) };
}
