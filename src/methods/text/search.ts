import type { TermBlock } from '../../domain/collection.ts';
import { searchKey, termSpans } from './tokenise.ts';

/** What a user typed, as phrases that must all occur. A word is a phrase of one term, and COVID-19 one of two. */
export class Query {
  /** Each term is its number among the query's keys, counted from 1. */
  readonly #phrases: number[][];
  readonly #keys = new Map<string, number>();

  constructor(text: string) {
    const numberOf = (key: string) => this.#keys.get(key) ?? this.#keys.set(key, this.#keys.size + 1).size;
    this.#phrases = text
      .split(/["“”„«»]/)
      .flatMap((part, index) => (index % 2 === 1 ? part : part.split(/\s+/)))
      .map((phrase) => termSpans(phrase).map(({ word }) => numberOf(searchKey(word))))
      .filter((phrase) => phrase.length > 0);
  }

  get isEmpty(): boolean {
    return this.#phrases.length === 0;
  }

  /** Each term's number in the query, or 0. */
  numbersOf(terms: readonly string[]): Uint16Array {
    return Uint16Array.from(terms, (term) => this.#keys.get(searchKey(term)) ?? 0);
  }

  /** A test of a block's documents. `numbers` is `numbersOf` the whole dictionary. */
  matcher(numbers: Uint16Array, { termIds, offsets, sequence }: TermBlock): (document: number) => boolean {
    const local = new Uint16Array(termIds.length);
    for (let term = 0; term < local.length; term++) local[term] = numbers[termIds[term]];
    if (!this.#phrases.flat().every((number) => local.includes(number))) return () => false;
    return (document) =>
      this.#phrases.every((phrase) => {
        const last = offsets[document + 1] - phrase.length;
        for (let at = offsets[document]; at <= last; at++) {
          let matched = 0;
          while (matched < phrase.length && local[sequence[at + matched]] === phrase[matched]) matched++;
          if (matched === phrase.length) return true;
        }
        return false;
      });
  }

  /** Where the phrases stand in a text, in order and without overlap. */
  spansIn(text: string): { start: number; end: number }[] {
    const terms = termSpans(text);
    const numbers = this.numbersOf(terms.map(({ word }) => word));
    const spans: { start: number; end: number }[] = [];
    terms.forEach(({ start }, at) => {
      for (const phrase of this.#phrases) {
        if (!phrase.every((number, offset) => numbers[at + offset] === number)) continue;
        const { end } = terms[at + phrase.length - 1];
        const previous = spans.at(-1);
        if (previous && previous.end > start) previous.end = Math.max(previous.end, end);
        else spans.push({ start, end });
      }
    });
    return spans;
  }
}
