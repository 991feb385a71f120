/** Items of the application menu that the page carries out. */
export type MenuCommand = 'new' | 'open' | 'sample' | 'save-copy' | 'close' | 'import' | 'manual';

/** An operation's outcome as it crosses to the page. Errors travel as values, since IPC drops their names. */
export type Reply<Value> = { ok: true; value: Value } | { ok: false; name: string; message: string };
