import { Refusal } from '../../domain/refusal.ts';

/** The files and folders that the user has pointed at. The page may name no others. */
export class ChosenPaths {
  readonly #known = new Set<unknown>();
  readonly #replaceable = new Set<unknown>();

  forReading(paths: string[]): string[] {
    for (const path of paths) this.#known.add(path);
    return paths;
  }

  forWriting(path: string | null): string | null {
    if (path === null) return null;
    this.#known.add(path);
    this.#replaceable.add(path);
    return path;
  }

  /** Operations name files under `path`, `files` and `create` only. They never write to `files`, and overwrite the others only when given `replace`. */
  check(input: unknown): void {
    const { path, files, create, replace } = (input ?? {}) as Record<string, unknown>;
    this.#require([files].flat(), false);
    this.#require([path, create].flat(), Boolean(replace));
  }

  #require(paths: unknown[], replace: boolean): void {
    const allowed = replace ? this.#replaceable : this.#known;
    for (const named of paths) {
      if (named !== undefined && !allowed.has(named)) {
        throw new Refusal(
          `${String(named)} was not chosen${replace ? ' as a place to save' : ''} in this window. Choose it in the file dialog.`,
        );
      }
    }
  }
}
