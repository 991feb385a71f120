import type { TermBlock } from '../../domain/collection.ts';
import { runsOf, termOf } from './tokenise.ts';

/** Numbers the terms of a collection in the order in which they are first met. */
export class Dictionary {
  readonly terms: string[];
  /** By term, and by every other spelling met so far. */
  readonly #ids = new Map<string, number>();

  constructor(terms: string[] = []) {
    this.terms = terms;
    terms.forEach((term, id) => this.#ids.set(term, id));
  }

  #idOf(run: string): number {
    let id = this.#ids.get(run);
    if (id !== undefined) return id;
    // A slice of a string keeps the whole text alive; a copy does not.
    const spelling = structuredClone(run);
    const term = termOf(spelling);
    id = this.#ids.get(term) ?? this.terms.push(term) - 1;
    this.#ids.set(term, id).set(spelling, id);
    return id;
  }

  encode(texts: readonly string[]): TermBlock {
    const offsets = new Int32Array(texts.length + 1);
    const ids = new Uint32Array(texts.reduce((sum, text) => sum + text.length, 0));
    let length = 0;
    texts.forEach((text, document) => {
      for (const run of runsOf(text)) ids[length++] = this.#idOf(run);
      offsets[document + 1] = length;
    });
    const positions = new Int32Array(this.terms.length);
    const termIds: number[] = [];
    for (let at = 0; at < length; at++) ids[at] = (positions[ids[at]] ||= termIds.push(ids[at])) - 1;
    const Sequence = termIds.length > 2 ** 16 ? Uint32Array : Uint16Array;
    return { termIds: Int32Array.from(termIds), offsets, sequence: new Sequence(ids.subarray(0, length)) };
  }
}
