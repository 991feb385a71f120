import type { Progress } from '../../domain/job.ts';

export const CHUNK_BYTES = 1 << 18;

/** Whether a byte carries on a UTF-8 character. */
const continues = (byte: number) => (byte & 0xc0) === 0x80;

/** A chunk that would cut a UTF-8 character takes in the rest of it, since half of one passes for another encoding. */
export async function* inChunks(bytes: Buffer, progress: Progress = () => {}): AsyncGenerator<Buffer> {
  for (let offset = 0; offset < bytes.length;) {
    progress(offset / bytes.length);
    const end = offset + CHUNK_BYTES + (continues(bytes[offset + CHUNK_BYTES]) ? 4 : 0);
    yield bytes.subarray(offset, end);
    offset = end;
  }
}

/** The first item, and a stream that still starts with it. */
export async function peek<Item>(
  items: AsyncGenerator<Item>,
): Promise<[Item | undefined, AsyncGenerator<Item>]> {
  const first = await items.next();
  async function* all() {
    try {
      if (!first.done) yield first.value;
      yield* items;
    } finally {
      await items.return(undefined);
    }
  }
  return [first.done ? undefined : first.value, all()];
}
