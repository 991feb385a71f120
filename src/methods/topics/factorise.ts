// Two factorisations of a sample's TF-IDF matrix X: its singular vectors, and from them a non-negative one.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import type { Corpus } from '../../domain/corpus.ts';
import type { Random } from '../numerics/random.ts';
import { allocate, padded } from './algebra.ts';
import { columnTotals } from './words.ts';

const POWER_STEPS = 4;
const NMF_STEPS = 40;

export interface Factors {
  /** [word][rank], the leading eigenvectors of the co-occurrence matrix XᵀX. */
  vectors: Float32Array;
  rank: number;
  /** [word][padded topic], in the scale of counts, with the largest topic first. */
  topics: Float32Array;
}

export function* factorise(
  corpus: Corpus,
  documents: Int32Array,
  topics: number,
  dimensions: number,
  random: Random,
): Generator<void, Factors> {
  const [words, rows, width] = [corpus.words.length, documents.length, padded(topics)];
  const rank = padded(Math.max(dimensions, topics + 8));
  const entries = documents.reduce(
    (total, document) => total + corpus.offsets[document + 1] - corpus.offsets[document],
    0,
  );
  const { algebra, offsets, ids, weights, vectors, byWord, byDocument, gram, wordFactor, documentFactor } =
    allocate(
      {
        weights: entries,
        vectors: words * rank,
        byWord: words * rank,
        byDocument: rows * rank,
        gram: rank * rank,
        wordFactor: words * width,
        documentFactor: rows * width,
      },
      { offsets: rows + 1, ids: entries },
    );
  const sample = { rows, offsets, ids, weights };
  documents.forEach((document, row) => {
    const [from, to] = [corpus.offsets[document], corpus.offsets[document + 1]];
    ids.set(corpus.wordIds.subarray(from, to), offsets[row]);
    weights.set(corpus.counts.subarray(from, to), offsets[row]);
    offsets[row + 1] = offsets[row] + to - from;
  });
  const holders = new Float32Array(words);
  for (let entry = 0; entry < entries; entry++) holders[ids[entry]]++;
  const rarity = holders.map((count) => 1 + Math.log((1 + rows) / (1 + count)));
  for (let row = 0; row < rows; row++) {
    let squares = 0;
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++)
      squares += (weights[entry] *= rarity[ids[entry]]) ** 2;
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) weights[entry] /= Math.sqrt(squares);
  }

  for (let at = 0; at < vectors.length; at++) vectors[at] = random() - 0.5;
  for (let step = 0; step < POWER_STEPS; step++) {
    algebra.gather(sample, vectors, rank, byDocument);
    yield;
    algebra.scatter(sample, byDocument, rank, byWord.fill(0));
    yield;
    algebra.crossProduct(byWord, rank, byWord, rank, gram);
    yield;
    whiten(gram, rank);
    algebra.multiply(byWord, rank, gram, rank, vectors.fill(0));
    yield;
  }

  // As in NNDSVD, each topic starts from the heavier sign of one singular vector.
  for (let topic = 0; topic < topics; topic++) {
    let balance = 0;
    for (let at = topic; at < vectors.length; at += rank) balance += vectors[at] * Math.abs(vectors[at]);
    for (let word = 0; word < words; word++)
      wordFactor[word * width + topic] =
        Math.max(0, Math.sign(balance) * vectors[word * rank + topic]) + (0.01 * random()) / Math.sqrt(words);
  }
  for (let step = 0; step < NMF_STEPS; step++) {
    algebra.gather(sample, wordFactor, width, byDocument);
    algebra.crossProduct(wordFactor, width, wordFactor, width, gram);
    algebra.descend(documentFactor, byDocument, gram, topics, width);
    algebra.scatter(sample, documentFactor, width, byWord.fill(0, 0, wordFactor.length));
    algebra.crossProduct(documentFactor, width, documentFactor, width, gram);
    algebra.descend(wordFactor, byWord, gram, topics, width);
    yield;
  }

  const [ofWords, ofDocuments] = [columnTotals(wordFactor, width), columnTotals(documentFactor, width)];
  const order = Array.from({ length: topics }, (_, topic) => topic).sort(
    (a, b) => ofWords[b] * ofDocuments[b] - ofWords[a] * ofDocuments[a],
  );
  const sorted = new Float32Array(wordFactor.length);
  for (let word = 0; word < words; word++)
    for (let topic = 0; topic < topics; topic++)
      sorted[word * width + topic] = wordFactor[word * width + order[topic]] / rarity[word];
  return { vectors, rank, topics: sorted };
}

/** Replaces YᵀY by the matrix that makes Y orthonormal, largest direction first. Null directions become zero. */
function whiten(gram: Float32Array, rank: number): void {
  const { realEigenvalues: rising, eigenvectorMatrix } = new EigenvalueDecomposition(
    Matrix.from1DArray(rank, rank, gram),
    { assumeSymmetric: true },
  );
  for (let column = 0; column < rank; column++) {
    const source = rank - 1 - column;
    const scale = rising[source] > 1e-7 * rising[rank - 1] ? rising[source] ** -0.5 : 0;
    for (let row = 0; row < rank; row++)
      gram[row * rank + column] = scale * eigenvectorMatrix.get(row, source);
  }
}
