export function blobOf(array: ArrayBufferView): Buffer {
  return Buffer.from(array.buffer, array.byteOffset, array.byteLength);
}

/** Copied, because a blob's bytes need not be aligned for wider numbers. */
export function arrayOf<Numbers>(Type: new (buffer: ArrayBuffer) => Numbers, blob: Uint8Array): Numbers {
  return new Type(new Uint8Array(blob).buffer);
}
