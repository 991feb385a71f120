import type { OperationInput, OperationName, OperationResult } from '../main/operations/index.ts';

/** Vue's reactive proxies cannot be cloned across the bridge, so they are copied as plain values. */
function plain<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(plain) as Value;
  if (value === null || typeof value !== 'object' || ArrayBuffer.isView(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, plain(entry)])) as Value;
}

/** Runs an operation in the main process. A failure is thrown under its own name, such as Refusal or Cancelled. */
export async function call<Name extends OperationName>(
  name: Name,
  input: OperationInput<Name>,
): Promise<OperationResult<Name>> {
  const reply = await window.epidesk.call(name, plain(input));
  if (reply.ok) return reply.value;
  throw Object.assign(new Error(reply.message), { name: reply.name });
}

/** What to tell the user about a failure; null if they cancelled, which needs no telling. */
export function failureMessage(failure: unknown): string | null {
  const { name, message } = failure instanceof Error ? failure : new Error(String(failure));
  if (name === 'Cancelled') return null;
  return name === 'Refusal' ? message : `Something went wrong inside EpiDesk: ${message}`;
}

/**
 * Asks where to save a file, and has `write` write it there. Gives its path, or null if the user thought better of it.
 * The dialog has already asked before replacing a file.
 */
export async function saveFile(
  name: string,
  extension: string,
  write: (target: { path: string; replace: true }) => Promise<unknown>,
): Promise<string | null> {
  const path = await window.epidesk.chooseSavePath({ name, extension });
  if (path !== null) await write({ path, replace: true });
  return path;
}
