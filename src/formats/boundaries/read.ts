import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import { damagedArchive, listZip } from '../tables/archive.ts';
import { refuseLarger, refuseUnreadable } from '../tables/read.ts';
import { isData } from '../tables/zip-members.ts';
import { readJsonLayers } from './json.ts';
import { boundariesOf, tableOfProperties, type Layer, type RawLayer } from './layer.ts';
import { readShapefile } from './shapefile.ts';

const MOST_BYTES = 200e6;
const WAY_OUT = 'Simplify the outlines, or keep only the level of areas that you need.';

/** Any file of a shapefile stands for the whole, though only the first four kinds are read. */
const SHAPEFILE_PART = /\.(shp|dbf|prj|cpg|shx|sbn|sbx|qix|qpj|qmd|shp\.xml)$/i;
const READ_PART = /\.(shp|dbf|prj|cpg)$/i;
const stemOf = (path: string) => path.replace(SHAPEFILE_PART, '');

/** Libraries report a damaged file with errors of every sort. */
async function orDamaged<Result>(name: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      `${name} cannot be read as GeoJSON, TopoJSON or a shapefile, and may be damaged or incomplete. Download or save it again.`,
      { cause: error },
    );
  }
}

async function bytesOf(path: string): Promise<Buffer> {
  refuseLarger(path, (await stat(path).catch(refuseUnreadable(path))).size, MOST_BYTES, WAY_OUT);
  return readFile(path).catch(refuseUnreadable(path));
}

function unzip(path: string, bytes: Buffer): [string, Buffer][] {
  const damaged = (): never => {
    throw damagedArchive(basename(path));
  };
  const files = (listZip(bytes) ?? damaged()).filter(
    ({ name }) => isData(name) && (READ_PART.test(name) || /\.(geo|topo)?json$/i.test(name)),
  );
  const size = files.reduce((sum, file) => sum + file.size, 0);
  refuseLarger(path, size, MOST_BYTES, 'Unzip it, and import only the level of areas that you need.');
  return files.map(({ name, unpack }) => [join(path, name), unpack() ?? damaged()]);
}

/** The files named, with the other parts of their shapefiles, and with archives opened. */
async function gather(paths: readonly string[]): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  for (const path of paths) {
    await stat(path).catch(refuseUnreadable(path));
    if (SHAPEFILE_PART.test(path)) {
      for (const name of await readdir(dirname(path))) {
        const part = join(dirname(path), name);
        if (READ_PART.test(name) && stemOf(name) === stemOf(basename(path)) && !contents.has(part))
          contents.set(part, await bytesOf(part));
      }
    } else if (/\.zip$/i.test(path)) {
      for (const entry of unzip(path, await bytesOf(path))) contents.set(...entry);
    } else contents.set(path, await bytesOf(path));
  }
  return contents;
}

/** Every layer of areas in GeoJSON, TopoJSON and shapefiles, loose or zipped. Files of one area each make one layer. */
export async function readLayers(paths: readonly string[], encoding?: string): Promise<Layer[]> {
  const found: (RawLayer & Pick<Layer, 'boundaries'>)[] = [];
  for (const [stem, files] of Map.groupBy(await gather(paths), ([path]) => stemOf(path))) {
    const isShapefile = READ_PART.test(files[0][0]);
    const name = basename(stem) + (isShapefile ? '.shp' : '');
    const parts = Object.fromEntries(
      files.map(([path, bytes]) => [extname(path).slice(1).toLowerCase(), bytes]),
    );
    await orDamaged(name, async () => {
      const layers = isShapefile
        ? [await readShapefile(name, parts, encoding)]
        : await readJsonLayers(name, files[0][1], encoding);
      for (const layer of layers) found.push({ ...layer, boundaries: await boundariesOf(layer) });
    });
  }
  const areas = found.filter(({ boundaries }) => boundaries.some((boundary) => boundary.length > 0));
  if (areas.length === 0) {
    throw new Refusal(
      `There are no areas in ${listed(paths.map((path) => basename(path)))}. Choose a file of polygons, not of points or lines.`,
    );
  }
  const groups = areas.every(({ features }) => features.length === 1)
    ? [areas]
    : areas.map((layer) => [layer]);
  return groups.map((layers) => {
    const name = listed(
      layers.map((layer) => layer.name),
      3,
    );
    const table = tableOfProperties(
      name,
      layers.flatMap(({ features }) => features),
    );
    return { name, table, boundaries: layers.flatMap(({ boundaries }) => boundaries) };
  });
}
