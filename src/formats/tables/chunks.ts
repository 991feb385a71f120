import type { Progress } from '../../domain/job.ts';

export const CHUNK_BYTES = 1 << 18;

export async function* inChunks(bytes: Buffer, progress: Progress = () => {}): AsyncGenerator<Buffer> {
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
    progress(offset / bytes.length);
    yield bytes.subarray(offset, offset + CHUNK_BYTES);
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
