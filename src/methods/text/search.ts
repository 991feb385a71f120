import type { TermBlock } from '../../domain/collection.ts';
import { searchKey, termSpans } from './tokenise.ts';

function documentsWith(term: number, { offsets, sequence }: TermBlock): number[] {
  const found = [];
  for (let document = 0; document < offsets.length - 1; document++) {
    const at = sequence.indexOf(term, offsets[document]);
    if (at < 0) break;
    while (offsets[document + 1] <= at) document++;
    found.push(document);
  }
  return found;
}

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
  #numbersOf(terms: readonly string[]): Uint16Array {
    return Uint16Array.from(terms, (term) => this.#keys.get(searchKey(term)) ?? 0);
  }

  /** For each key, the ids of the dictionary's terms that differ from it only in their accents. */
  spellingsIn(terms: readonly string[]): number[][] {
    const spellings = Array.from(this.#keys, (): number[] => []);
    this.#numbersOf(terms).forEach((number, id) => number > 0 && spellings[number - 1].push(id));
    return spellings;
  }

  /** The block's documents that hold every phrase, in order. */
  matchesIn(spellings: number[][], block: TermBlock): number[] {
    const { termIds, offsets, sequence } = block;
    const held = spellings.map((ids) => ids.map((id) => termIds.indexOf(id)).filter((term) => term >= 0));
    if (held.some((terms) => terms.length === 0)) return [];
    const numbers = new Uint16Array(termIds.length);
    held.forEach((terms, key) => terms.forEach((term) => (numbers[term] = key + 1)));
    // A block numbers its terms as it meets them, so the key that it met last is probably the rarest.
    const rarest = held.reduce((one, other) => (Math.min(...other) > Math.min(...one) ? other : one));
    const candidates = new Set(rarest.flatMap((term) => documentsWith(term, block)));
    const holds = (document: number, phrase: number[]) => {
      const last = offsets[document + 1] - phrase.length;
      for (let at = offsets[document]; at <= last; at++) {
        let matched = 0;
        while (matched < phrase.length && numbers[sequence[at + matched]] === phrase[matched]) matched++;
        if (matched === phrase.length) return true;
      }
      return false;
    };
    return [...candidates]
      .filter((document) => this.#phrases.every((phrase) => holds(document, phrase)))
      .sort((one, other) => one - other);
  }

  /** Where the phrases stand in a text, in order and without overlap. */
  spansIn(text: string): { start: number; end: number }[] {
    const terms = termSpans(text);
    const numbers = this.#numbersOf(terms.map(({ word }) => word));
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
