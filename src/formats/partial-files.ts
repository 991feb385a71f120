import { hash, randomUUID } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';

/** A folder may be shared with other computers, whose processes this one cannot see. */
const PREFIX = `.epidesk-${hash('sha256', hostname()).slice(0, 8)}-`;

/** The process that writes it, and whatever SQLite adds for its own files. */
const REST = /^(\d+)-[\da-f]{8}\.partial(-journal|-wal|-shm)?$/;

/** A free path in the folder, for a file that is not yet whole. */
export function partialPath(folder: string): string {
  return join(folder, `${PREFIX}${process.pid}-${randomUUID().slice(0, 8)}.partial`);
}

function hasEnded(processId: number): boolean {
  try {
    // Signal 0 only asks whether the process is there.
    return !process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Removes the partial files of processes that have ended. This is only tidying, so it never fails. */
export async function clearAbandoned(folder: string): Promise<void> {
  const abandoned = (await readdir(folder).catch(() => [])).filter((name) => {
    const writer = name.startsWith(PREFIX) && REST.exec(name.slice(PREFIX.length));
    return writer && hasEnded(Number(writer[1]));
  });
  await Promise.allSettled(abandoned.map((name) => rm(join(folder, name))));
}
