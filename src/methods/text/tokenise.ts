import { foldText } from '../../domain/names.ts';

/** A run of letters or a run of digits. Soft hyphens and joiners do not end a word; an apostrophe does, as in l'hôpital. */
const RUN = /[^\P{L}\u02bc](?:[^\P{L}\u02bc]|[\p{M}\u00ad\u2060]|\u200c|\u200d)*|\p{Nd}+/gu;
const UNSPOKEN = /[\u064b-\u065f]|\u0670|\u0640|\p{Cf}|(?<=i)\u0307/gu;
const ARABIC_FORMS: Record<string, string> = { أ: 'ا', إ: 'ا', آ: 'ا', ٱ: 'ا', ى: 'ي', ی: 'ي', ک: 'ك' };
const ARABIC_FORM = new RegExp(`[${Object.keys(ARABIC_FORMS).join('')}]`, 'g');
const ARABIC_DIGIT = /[٠-٩۰-۹]/g;
/** Longer runs are addresses or encoded data. */
const LONGEST_WORD = 40;

export interface WordSpan {
  word: string;
  start: number;
  end: number;
}

export function runsOf(text: string): string[] {
  return text.match(RUN) ?? [];
}

/** A run as it is indexed: in lower case, with its accents, but without Arabic vowel signs and variant letters. */
export function termOf(run: string): string {
  if (/^[a-z0-9]*$/i.test(run)) return run.toLowerCase();
  return run
    .normalize('NFKC')
    .toLowerCase()
    .replace(UNSPOKEN, '')
    .replace(ARABIC_FORM, (letter) => ARABIC_FORMS[letter])
    .replace(ARABIC_DIGIT, (digit) => String(digit.charCodeAt(0) % 16));
}

/** Numbers and single letters can be searched for, but are not words of a topic. */
export function isWord(term: string): boolean {
  return term.length <= LONGEST_WORD && /^\p{L}[\p{L}\p{M}]+$/u.test(term);
}

/** Terms with the same key differ only in their accents. */
export function searchKey(term: string): string {
  return /^[a-z0-9]*$/.test(term)
    ? term
    : foldText(term).replaceAll('ة', 'ه').replaceAll('œ', 'oe').replaceAll('ß', 'ss').replaceAll('ς', 'σ');
}

export function tokenise(text: string): string[] {
  return runsOf(text).map(termOf).filter(isWord);
}

/** Every term, numbers and single letters too, with where it stands. */
export function termSpans(text: string): WordSpan[] {
  return Array.from(text.matchAll(RUN), ({ 0: run, index }) => ({
    word: termOf(run),
    start: index,
    end: index + run.length,
  }));
}

export function wordSpans(text: string): WordSpan[] {
  return termSpans(text).filter(({ word }) => isWord(word));
}
