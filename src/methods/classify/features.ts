import type { SparseRows } from '../numerics/logistic.ts';
import { Dictionary } from '../text/dictionary.ts';

/** `counts` is the plain bag of words. The others are TF-IDF: of words and their pairs, and of runs of letters in words. */
export type FeatureKind = 'counts' | 'phrases' | 'letters';

export interface Features {
  kind: FeatureKind;
  ids: Map<string, number>;
  weights: Float32Array;
}

/** Texts as numbered terms, so that the work on a term is done once. */
export interface Terms {
  terms: string[];
  offsets: Int32Array;
  sequence: Int32Array;
}

const MOST_FEATURES: Record<FeatureKind, number> = { counts: 20_000, phrases: 300_000, letters: 100_000 };
const LETTERS = 4;
/** Among fewer documents than this, a label's only telling word may well occur once. */
const FEW_DOCUMENTS = 300;

export function termsOf(texts: readonly string[]): Terms {
  const dictionary = new Dictionary();
  const { termIds, offsets, sequence } = dictionary.encode(texts);
  return { terms: dictionary.terms, offsets, sequence: new Int32Array(sequence).map((at) => termIds[at]) };
}

export function partsOf(term: string, kind: FeatureKind): string[] {
  if (kind !== 'letters') return [term];
  const edged = `<${term}>`;
  return Array.from({ length: Math.max(1, edged.length - LETTERS + 1) }, (_, at) =>
    edged.slice(at, at + LETTERS),
  );
}

/** Counts each text's features. Those whose id is negative are left out. */
function countFeatures(
  { terms, offsets, sequence }: Terms,
  kind: FeatureKind,
  idOf: (name: string) => number,
) {
  const parts = terms.map((term) => partsOf(term, kind).map(idOf));
  const pairs = new Map<number, number>();
  const most = sequence.reduce((total, term) => total + parts[term].length + 1, 0);
  const rows = {
    offsets: new Int32Array(offsets.length),
    ids: new Int32Array(most),
    values: new Float32Array(most),
  };
  let positions = new Int32Array(1024);
  let length = 0;
  let first = 0;
  const add = (id: number) => {
    if (id < 0) return;
    if (id >= positions.length) {
      const grown = new Int32Array(2 * id);
      grown.set(positions);
      positions = grown;
    }
    if (positions[id] <= first) {
      rows.ids[length] = id;
      positions[id] = ++length;
    }
    rows.values[positions[id] - 1]++;
  };
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      for (const id of parts[sequence[at]]) add(id);
      if (kind !== 'phrases' || at === offsets[row]) continue;
      const key = sequence[at - 1] * terms.length + sequence[at];
      let id = pairs.get(key);
      if (id === undefined) pairs.set(key, (id = idOf(`${terms[sequence[at - 1]]} ${terms[sequence[at]]}`)));
      add(id);
    }
    first = rows.offsets[row + 1] = length;
  }
  return {
    offsets: rows.offsets,
    ids: rows.ids.subarray(0, length),
    values: rows.values.subarray(0, length),
  };
}

/** The commonest features among those of two documents or more, unless documents are few. */
export function learnFeatures(terms: Terms, kind: FeatureKind): Features {
  const met = new Map<string, number>();
  const { ids } = countFeatures(terms, kind, (name) => met.get(name) ?? met.set(name, met.size).size - 1);
  const documents = new Int32Array(met.size);
  for (let at = 0; at < ids.length; at++) documents[ids[at]]++;
  const fewest = terms.offsets.length <= FEW_DOCUMENTS ? 1 : 2;
  const kept = [...met]
    .filter(([, id]) => documents[id] >= fewest)
    .sort(([, one], [, other]) => documents[other] - documents[one])
    .slice(0, MOST_FEATURES[kind]);
  return {
    kind,
    ids: new Map(kept.map(([name], id) => [name, id])),
    weights: Float32Array.from(kept, ([, id]) =>
      kind === 'counts' ? 1 : 1 + Math.log(terms.offsets.length / (1 + documents[id])),
    ),
  };
}

/** Rows of length 1. */
export function featureRows(terms: Terms, { kind, ids: known, weights }: Features): SparseRows {
  const { offsets, ids, values } = countFeatures(terms, kind, (name) => known.get(name) ?? -1);
  for (let row = 0; row + 1 < offsets.length; row++) {
    let squares = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      if (kind !== 'counts') values[at] = (values[at] > 1 ? 1 + Math.log(values[at]) : 1) * weights[ids[at]];
      squares += values[at] * values[at];
    }
    const scale = 1 / Math.sqrt(squares);
    for (let at = offsets[row]; at < offsets[row + 1]; at++) values[at] *= scale;
  }
  return { width: weights.length, offsets, ids, values };
}
