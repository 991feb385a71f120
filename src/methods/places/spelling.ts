import { distance } from 'fastest-levenshtein';
import { foldText, nameKey } from '../../domain/names.ts';

const GENERIC_WORDS = /\b(al|el|state|province|district|region|county|governorate|department)\b/g;

/** Names that differ in one of these are different places, however alike the rest is. */
const DISTINGUISHING =
  /\d+|\b(north|south|east|west|nord|sud|est|ouest|norte|sur|sul|este|oeste|upper|lower|rural|urban|[ivx]+)(ern)?\b/g;

export interface Spelling {
  stem: string;
  marks: string;
  /** Each followed by a space. */
  words: string;
}

export function spellingOf(name: string): Spelling {
  const words = foldText(name).replaceAll('_', ' ');
  return {
    stem: nameKey(words.replace(GENERIC_WORDS, '').trim() || words),
    marks: words.match(DISTINGUISHING)?.join() ?? '',
    words: `${words} `.replace(/[^\p{L}\p{N}\p{M}]+/gu, ' '),
  };
}

/** The edits between two names that may be one misspelt, at most one for every four letters; else Infinity. */
function editsBetween(one: Spelling, other: Spelling): number {
  const most = Math.min(3, Math.floor(Math.max(one.stem.length, other.stem.length) / 4));
  if (one.marks !== other.marks || Math.abs(one.stem.length - other.stem.length) > most) return Infinity;
  const edits = distance(one.stem, other.stem);
  return edits <= most ? edits : Infinity;
}

/** Whether one name is the other with more words after it, such as a note on a second line. */
export function oneExtendsOther(one: Spelling, other: Spelling): boolean {
  return (
    one.marks === other.marks && (one.words.startsWith(other.words) || other.words.startsWith(one.words))
  );
}

/** The candidates that `name` may be a misspelling of, nearest first. */
export function nearest<Candidate extends Spelling>(
  name: string,
  candidates: readonly Candidate[],
): Candidate[] {
  const spelling = spellingOf(name);
  return candidates
    .filter((candidate) => editsBetween(spelling, candidate) < Infinity)
    .sort((one, other) => editsBetween(spelling, one) - editsBetween(spelling, other));
}
