import { gunzipSync } from 'node:zlib';
import AdmZip from 'adm-zip';
import { Refusal } from '../../domain/refusal.ts';
import { formatNumber } from '../../domain/words.ts';

export interface PackedFile {
  name: string;
  /** Unpacked, in bytes. */
  size: number;
  /** Undefined if it has a password, or differs from its stated size or checksum. */
  unpack(): Buffer | undefined;
}

export const isZip = (bytes: Buffer) => bytes.toString('hex', 0, 4) === '504b0304';

export const isGzip = (bytes: Buffer) => bytes.toString('hex', 0, 2) === '1f8b';

function tooLargeUnpacked(fileName: string, limit: number): Refusal {
  return new Refusal(
    `${fileName} unpacks to more than the limit of ${formatNumber(limit / 1e6)} MB. Split it, and import the parts one after another.`,
  );
}

export function damagedArchive(fileName: string): Refusal {
  return new Refusal(
    `${fileName} cannot be unpacked: it is cut short, damaged or has a password. Copy it again, or unpack it and import its files.`,
  );
}

function unlessDamaged<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The files of a zip archive, still packed; undefined if it is damaged. */
export function listZip(bytes: Buffer): PackedFile[] | undefined {
  return unlessDamaged(() => new AdmZip(bytes).getEntries())
    ?.filter(({ isDirectory }) => !isDirectory)
    .map((entry) => ({
      name: entry.entryName,
      size: entry.header.size,
      unpack: () => (entry.header.size === 0 ? Buffer.alloc(0) : unlessDamaged(() => entry.getData())),
    }));
}

export function refuseLargerUnpacked(files: PackedFile[], fileName: string, limit: number): void {
  if (files.reduce((sum, { size }) => sum + size, 0) > limit) throw tooLargeUnpacked(fileName, limit);
}

export function gunzip(bytes: Buffer, fileName: string, limit: number): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: limit, chunkSize: 1 << 20 });
  } catch (error) {
    const tooLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw tooLarge ? tooLargeUnpacked(fileName, limit) : damagedArchive(fileName);
  }
}
