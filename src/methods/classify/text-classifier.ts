import type { Progress } from '../../domain/job.ts';
import type { WeightedWord } from '../../domain/topics.ts';
import { fitLogistic, logitsOf, sigmoid, type Logistic } from '../numerics/logistic.ts';
import { columnOf } from '../numerics/precision-recall.ts';
import { shuffle, type Random } from '../numerics/random.ts';
import { mean } from '../numerics/summaries.ts';
import { isWord } from '../text/tokenise.ts';
import { featureRows, learnFeatures, partsOf, termsOf, type Features } from './features.ts';
import { documentCounts, fitMargins, marginOf } from './margins.ts';

export interface Texts {
  texts: readonly string[];
  /** [document][topic] */
  mixtures?: Float32Array;
  /** Near-duplicates share a number, and stay together when a part is held out. */
  groups?: Iterable<number>;
}

/** Plain data, so that it can pass between threads. */
export interface TextModel {
  views: { features: Features; byLabel: Logistic[] }[];
  /** From the evidence to log-odds: one for all labels, and each label's departure from it. */
  common: Logistic;
  own: Logistic[];
  /** By label. It is all that can be said of a text with no known feature. */
  prevalence: number[];
}

/** [view][label][document] */
type Margins = Float64Array[][];

const FOLDS = 4;
/** It holds the weights of all labels near `USUAL`, and each label's near those. */
const PENALTY = 10;
/** The usual weights of the evidence. Held-out margins of a few examples are so noisy that alone they can turn a ranking round. */
const USUAL: Logistic = { coefficients: Float64Array.of(2, 4, 0, 0, 0, 0), intercept: 0 };

export const groupsOf = ({ texts, groups }: Texts) => groups ?? texts.keys();

/** Each document's part, from 0 up to `parts`. */
export function drawParts(groups: Iterable<number>, parts: number, random: Random): Int32Array {
  const keys = [...groups];
  const distinct = shuffle(Int32Array.from(new Set(keys)), random);
  const partOf = new Map(Array.from(distinct, (key, rank) => [key, rank % parts]));
  return Int32Array.from(keys, (key) => partOf.get(key)!);
}

/** What is known of a label in a document: its margin in each view, its strongest rival's, and the text's length. */
function evidenceOf(margins: Margins, lengths: Int32Array, mixtures?: Float32Array) {
  const documents = lengths.length - 1;
  const means = margins[0].map((first, label) =>
    first.map((margin, row) => (margin + margins[1][label][row]) / 2),
  );
  const [best, second] = [0, 1].map(() => new Float64Array(documents).fill(-1));
  for (const column of means)
    column.forEach((margin, row) => {
      second[row] = Math.max(second[row], Math.min(best[row], margin));
      best[row] = Math.max(best[row], margin);
    });
  const logLengths = best.map((_, row) => Math.log1p(lengths[row + 1] - lengths[row]) - 4);
  const topics = (mixtures?.length ?? 0) / documents;
  const shared = [
    ...means.map((column) => column.map((margin) => Math.max(0, margin + 1))),
    ...Array.from({ length: topics }, (_, topic) =>
      columnOf(mixtures!, topic, topics).map((share) => (share * topics > 1 ? Math.sqrt(share) : 0)),
    ),
  ];
  const common = means.map((column, label) => [
    ...margins.map((view) => view[label]),
    column.map((margin) => Math.max(0, margin + 0.5)),
    column.map((margin) => Math.max(0, margin - 0.25)),
    column.map((margin, row) => (margin === best[row] ? second[row] : best[row])),
    logLengths,
  ]);
  return { common, shared };
}

function rowsOf(columns: Float64Array[]) {
  const [width, count] = [columns.length, columns[0].length];
  const [offsets, ids, values] = [
    new Int32Array(count + 1),
    new Int32Array(count * width),
    new Float32Array(count * width),
  ];
  for (let row = 0, length = 0; row < count; offsets[++row] = length)
    for (let id = 0; id < width; id++) {
      if (columns[id][row] === 0) continue;
      ids[length] = id;
      values[length++] = columns[id][row];
    }
  return { width, offsets, ids: ids.subarray(0, offsets[count]), values: values.subarray(0, offsets[count]) };
}

function joined(arrays: Float64Array[]): Float64Array {
  const whole = new Float64Array(arrays.length * arrays[0].length);
  arrays.forEach((array, at) => whole.set(array, at * array.length));
  return whole;
}

/**
 * Two linear models for each label, on phrases and on runs of letters, joined with the topics and the other labels by a
 * logistic regression. That one learns from margins of held-out documents, which calibrates its probabilities.
 */
export function fitTextClassifier(
  documents: Texts,
  marks: ArrayLike<number>,
  labelCount: number,
  random: Random,
  report?: Progress,
): TextModel {
  const terms = termsOf(documents.texts);
  const parts = drawParts(groupsOf(documents), FOLDS, random);
  const everyRow = parts.map((_, row) => row);
  const columns = Array.from({ length: labelCount }, (_, label) => columnOf(marks, label, labelCount));
  const margins: Margins = [];
  const views = (['phrases', 'letters'] as const).map((kind, view) => {
    const features = learnFeatures(terms, kind);
    const rows = featureRows(terms, features);
    const byLabel = columns.map(() => ({ coefficients: new Float64Array(rows.width), intercept: 0 }));
    margins.push(columns.map((column) => new Float64Array(column.length)));
    for (let part = 0; part < FOLDS; part++) {
      const chosen = everyRow.filter((row) => parts[row] !== part);
      const heldOut = everyRow.filter((row) => parts[row] === part);
      const counts = documentCounts(rows, chosen);
      byLabel.forEach((average, label) => {
        const fit = fitMargins(rows, chosen, counts, columns[label], random);
        for (const row of heldOut) margins[view][label][row] = marginOf(rows, row, fit);
        average.intercept += fit.intercept / FOLDS;
        for (let id = 0; id < rows.width; id++) average.coefficients[id] += fit.coefficients[id] / FOLDS;
      });
      report?.((view * FOLDS + part + 1) / (2 * FOLDS + 2));
    }
    return { features, byLabel };
  });
  const evidence = evidenceOf(margins, terms.offsets, documents.mixtures);
  const pooled = rowsOf(evidence.common[0].map((_, at) => joined(evidence.common.map((own) => own[at]))));
  const common = fitLogistic(pooled, joined(columns), { penalty: PENALTY, offsets: logitsOf(pooled, USUAL) });
  USUAL.coefficients.forEach((weight, at) => (common.coefficients[at] += weight));
  const own = evidence.common.map((known, label) =>
    fitLogistic(rowsOf([...known, ...evidence.shared]), columns[label], {
      penalty: PENALTY,
      offsets: logitsOf(rowsOf(known), common),
    }),
  );
  return { views, common, own, prevalence: columns.map((column) => mean(column)) };
}

/** [document][label] */
export function predictFromText(
  { views, common, own, prevalence }: TextModel,
  { texts, mixtures }: Texts,
): Float32Array {
  const terms = termsOf(texts);
  const rows = views.map(({ features }) => featureRows(terms, features));
  const margins = views.map(({ byLabel }, view) => byLabel.map((fit) => logitsOf(rows[view], fit)));
  const isUnknown = (row: number) => rows.every(({ offsets }) => offsets[row] === offsets[row + 1]);
  const evidence = evidenceOf(margins, terms.offsets, mixtures);
  const probabilities = new Float32Array(texts.length * own.length);
  evidence.common.forEach((known, label) => {
    const offsets = logitsOf(rowsOf(known), common);
    logitsOf(rowsOf([...known, ...evidence.shared]), own[label]).forEach((logit, row) => {
      probabilities[row * own.length + label] = isUnknown(row)
        ? prevalence[label]
        : sigmoid(offsets[row] + logit);
    });
  });
  return probabilities;
}

/** For each label, the words that speak most for it. A feature's weight is shared among the words that it came from. */
export function tellingWords(
  { views, common, own }: TextModel,
  text: string,
  most: number,
  stopWords: ReadonlySet<string>,
): WeightedWord[][] {
  const terms = termsOf([text]);
  const totals = own.map(() => new Float64Array(terms.terms.length));
  views.forEach(({ features, byLabel }, view) => {
    const sources = new Map<number | undefined, number[]>();
    const credit = (name: string, ...from: number[]) => {
      const id = features.ids.get(name);
      (sources.get(id) ?? sources.set(id, []).get(id)!).push(...from);
    };
    terms.sequence.forEach((term, at) => {
      for (const part of partsOf(terms.terms[term], features.kind)) credit(part, term);
      const before = terms.sequence[at - 1];
      if (at > 0) credit(`${terms.terms[before]} ${terms.terms[term]}`, before, term);
    });
    const { ids, values } = featureRows(terms, features);
    totals.forEach((total, label) => {
      const slope = common.coefficients[view] + own[label].coefficients[view];
      ids.forEach((id, at) => {
        const from = sources.get(id)!;
        for (const term of from)
          total[term] += (slope * values[at] * byLabel[label].coefficients[id]) / from.length;
      });
    });
  });
  return totals.map((total) =>
    terms.terms
      .map((word, term) => ({ word, weight: total[term] }))
      .filter(({ word, weight }) => weight > 0 && isWord(word) && !stopWords.has(word))
      .sort((one, other) => other.weight - one.weight)
      .slice(0, most),
  );
}
