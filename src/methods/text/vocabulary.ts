import { isWord } from './tokenise.ts';

const FEWEST_DOCUMENTS = 10;
const LARGEST_SHARE = 0.7;

/** The paper's 10 documents, or one in 200 of a corpus under 2,000, but never fewer than 2. */
export function fewestDocuments(documents: number): number {
  return Math.max(2, Math.min(FEWEST_DOCUMENTS, Math.ceil(documents / 200)));
}

/** The words to model, in code-point order. `frequencies` counts the documents that hold each term. */
export function chooseWords(
  terms: readonly string[],
  frequencies: ArrayLike<number>,
  documents: number,
  stopWords: ReadonlySet<string>,
): string[] {
  const fewest = fewestDocuments(documents);
  const most = LARGEST_SHARE * documents;
  return terms
    .filter(
      (term, id) =>
        frequencies[id] >= fewest && frequencies[id] <= most && isWord(term) && !stopWords.has(term),
    )
    .sort();
}
