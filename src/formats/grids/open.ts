import { closeSync, openSync, readSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Refusal } from '../../domain/refusal.ts';
import { gunzip } from '../tables/archive.ts';
import { TABLE_LIMITS } from '../tables/table.ts';
import { gridFileOf } from './conventions.ts';
import type { GridFile } from './grid.ts';

function readStart(path: string, length: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

const unreadable = (format: string) => (path: string) => {
  throw new Refusal(`${basename(path)} is ${format}`);
};

/** CHIRPS publishes each GeoTIFF gzipped. */
async function openGzipped(path: string): Promise<GridFile> {
  if (!/\.tiff?\.gz$/i.test(path)) unreadable('compressed. Unpack it, and import what it holds.')(path);
  const bytes = gunzip(await readFile(path), basename(path), TABLE_LIMITS.textBytes);
  return (await import('./geotiff.ts')).openGeotiff(path, bytes);
}

/** By the hexadecimal digits with which a file starts. */
const OPENERS: [RegExp, (path: string) => Promise<GridFile>][] = [
  [/^89484446/, async (path) => gridFileOf(path, await (await import('./hdf5.ts')).openHdf5(path))],
  [
    /^4344460[12]/,
    async (path) =>
      gridFileOf(
        path,
        (await import('./netcdf3.ts')).openNetcdf3(path, (length) => readStart(path, length)),
      ),
  ],
  [/^(49492[ab]00|4d4d002[ab])/, async (path) => (await import('./geotiff.ts')).openGeotiff(path)],
  [
    /^(0e031301|47524942|43444605)/,
    unreadable('HDF4, GRIB or CDF-5, which cannot be read. Download it as NetCDF-4.'),
  ],
  [/^1f8b/, openGzipped],
  [
    /^3c(21444f|68746d)/,
    unreadable('a web page, as a download saves when its sign-in fails. Download it again.'),
  ],
];

function openerOf(path: string) {
  const start = readStart(path, 4).toString('hex');
  return OPENERS.find(([signature]) => signature.test(start))?.[1];
}

/** Anything else may be a table. */
export const isGridFile = (path: string) =>
  openerOf(path) !== undefined || /\.(nc4?|hdf5?|h5|tiff?)$/i.test(path);

/** Opens a NetCDF, HDF5 or GeoTIFF file for as long as `use` takes. */
export async function withGridFile<Result>(
  path: string,
  use: (file: GridFile) => Promise<Result>,
): Promise<Result> {
  /** The libraries' failures are the file's fault; those of `use` are not. */
  const guarded = async <Value>(read: () => Value | Promise<Value>): Promise<Value> => {
    try {
      return await read();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(
        `${basename(path)} cannot be read as NetCDF, HDF5 or GeoTIFF: it may be damaged or incomplete. Download it again, or leave it out.`,
      );
    }
  };
  const file = await guarded(() => openerOf(path)!(path));
  try {
    return await use({
      ...file,
      async grid(variable) {
        const grid = await guarded(() => file.grid(variable));
        return { ...grid, read: (window) => guarded(() => grid.read(window)) };
      },
    });
  } finally {
    await file.close();
  }
}
