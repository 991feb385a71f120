import { NONE } from '../../../domain/corpus.ts';
import { MalformedValue } from './failures.ts';
import { admit, EARLIEST_STORED_DAY, LATEST_STORED_DAY } from './stored-values.ts';

export function blobOf(array: ArrayBufferView): Buffer {
  return Buffer.from(array.buffer, array.byteOffset, array.byteLength);
}

/** A blob that is only part of its buffer is copied, because it need not be aligned for wider numbers. */
export function arrayOf<Numbers>(
  Type: { new (buffer: ArrayBuffer): Numbers; BYTES_PER_ELEMENT: number },
  blob: Uint8Array,
): Numbers {
  if (blob.length % Type.BYTES_PER_ELEMENT !== 0) throw new MalformedValue();
  const isWhole = blob.byteLength === blob.buffer.byteLength;
  return new Type((isWhole ? blob : new Uint8Array(blob)).buffer as ArrayBuffer);
}

/** Series are laid out from their first day to their last, so a wild day would claim a huge one. */
export function daysOf(blob: Uint8Array): Int32Array {
  const days = arrayOf(Int32Array, blob);
  for (let index = 0; index < days.length; index++) {
    const day = days[index];
    if ((day < EARLIEST_STORED_DAY && day !== NONE) || day > LATEST_STORED_DAY) throw new MalformedValue();
  }
  return days;
}

export function parseStored(text: string): ReturnType<typeof JSON.parse> {
  try {
    return admit(JSON.parse(text));
  } catch {
    throw new MalformedValue();
  }
}
