import { Refusal } from '../../../domain/refusal.ts';

export function damaged(path: string): Refusal {
  return new Refusal(
    `${path} is damaged, perhaps by a copy that did not finish. Copy it again, or open an earlier copy.`,
  );
}

/** A stored value that EpiDesk cannot have written. `explainStoreFailure` names the project that holds it. */
export class MalformedValue extends Error {}

export function notAProject(path: string): Refusal {
  return new Refusal(
    `${path} is not an EpiDesk project. Choose a .epidesk file, or import this file's data into a project.`,
  );
}

/** SQLite's failures that a user can mend, in words that say how. Other errors are returned as they are. */
export function explainStoreFailure(error: unknown, path: string): unknown {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  if (code === 'SQLITE_NOTADB') return notAProject(path);
  if (code.startsWith('SQLITE_CORRUPT') || error instanceof MalformedValue) return damaged(path);
  if (code === 'SQLITE_ERROR' && String(error).endsWith('malformed JSON')) return damaged(path);
  if (code === 'SQLITE_FULL')
    return new Refusal(`The disk that holds ${path} is full. Free some space and try again.`);
  if (/^SQLITE_(READONLY|CANTOPEN|IOERR)/.test(code)) {
    return new Refusal(
      `${path} cannot be read or written. Check that its disk is connected and not full and that its folder is not read-only, or copy it elsewhere.`,
    );
  }
  return error;
}
