import type { Corpus } from '../../domain/corpus.ts';
import { seededRandom } from '../numerics/random.ts';

const FEWEST_TO_HOLD_OUT = 400;
const MOST_HELD_OUT = 2000;

export type Split = Record<'training' | 'validation' | 'test', Int32Array>;

/**
 * Positions in the corpus, without empty documents and repeats. 5% validate and 5% test, up to 2,000 each.
 * A document's part depends on its id alone, so it is the same for every seed and as the collection grows.
 */
export function splitDocuments({ originalIds, offsets }: Corpus): Split {
  const seen = new Set<number>();
  const usable: number[] = [];
  originalIds.forEach((id, document) => {
    if (offsets[document + 1] === offsets[document] || seen.has(id)) return;
    seen.add(id);
    usable.push(document);
  });
  const [validation, test, training]: number[][] = [[], [], []];
  for (const document of usable) {
    const part = [validation, test].at(Math.floor(20 * seededRandom(originalIds[document], 'split')()));
    (part && usable.length >= FEWEST_TO_HOLD_OUT && part.length < MOST_HELD_OUT ? part : training).push(
      document,
    );
  }
  return {
    training: Int32Array.from(training),
    validation: Int32Array.from(validation),
    test: Int32Array.from(test),
  };
}

/** For each of a document's entries, how many of its tokens fall in the half that a model is shown. */
export function shownCounts({ offsets, counts, documentIds }: Corpus, document: number): Uint8Array {
  const random = seededRandom(documentIds[document], 'half');
  return counts.slice(offsets[document], offsets[document + 1]).map((count) => {
    let shown = 0;
    for (let token = 0; token < count; token++) if (random() < 0.5) shown++;
    return shown;
  });
}

export function* slices(values: Int32Array, size: number): Generator<Int32Array> {
  for (let first = 0; first < values.length; first += size) yield values.subarray(first, first + size);
}
