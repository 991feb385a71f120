import { deserialize, serialize } from 'node:v8';

/** A value in shared memory, which the main thread hands from task to task without copying it. */
export type Packed<Value> = Uint8Array & { holds?: Value };

export function pack<Value>(value: Value): Packed<Value> {
  const bytes = serialize(value);
  const packed = new Uint8Array(new SharedArrayBuffer(bytes.length));
  packed.set(bytes);
  return packed;
}

/** Its typed arrays may lie in the shared memory, so they are only to be read. */
export const unpack = <Value>(packed: Packed<Value>): Value => deserialize(packed);
