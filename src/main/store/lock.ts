import { realpathSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { Refusal } from '../../domain/refusal.ts';

function remove(lockPath: string): void {
  try {
    rmSync(lockPath, { force: true });
  } catch {
    // The next writer has it already, or the folder has become read-only. An unheld file locks nothing.
  }
}

/**
 * Makes this process the project's only writer, and returns how to let go.
 * The lock is the operating system's, held on an empty file beside the project, so a crash cannot leave it set.
 */
export function lockProject(path: string): () => void {
  const lockPath = `${realpathSync(path)}-lock`;
  const lock = new Sqlite(lockPath, { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (!(error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY')) throw error;
    throw new Refusal(
      `${path} is open in another EpiDesk window or command. Close that one or let it finish, then try again.`,
    );
  }
  return () => {
    // Removed while still held, so that nobody locks a file about to vanish. Windows only allows it afterwards.
    if (process.platform !== 'win32') remove(lockPath);
    lock.close();
    if (process.platform === 'win32') remove(lockPath);
  };
}
