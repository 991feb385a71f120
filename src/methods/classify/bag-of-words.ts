import {
  crossEntropy,
  fitLogistic,
  logitsOf,
  sigmoid,
  sparseOf,
  type Logistic,
  type SparseRows,
} from '../numerics/logistic.ts';
import { columnOf } from '../numerics/precision-recall.ts';
import { randomNormal, shuffle, type Random } from '../numerics/random.ts';
import { sum } from '../numerics/summaries.ts';
import { adamStep, allocate, padded } from '../topics/algebra.ts';
import { featureRows, learnFeatures, termsOf, type Features } from './features.ts';
import { drawParts, groupsOf, type Texts } from './text-classifier.ts';

/** The paper's baselines: logistic regressions on word counts, or on a hidden layer of them. */
export interface BagOfWordsModel {
  features: Features;
  /** [word, and last the bias][unit] */
  hidden?: Float32Array;
  byLabel: Logistic[];
}

/** One part in so many is held out, to choose the penalty or when to stop. */
const PARTS = 8;
const PENALTIES = [1, 0.3, 0.1, 0.03, 0.01];
const UNITS = 256;
const BATCH = 128;
const RATE = 0.003;
const PATIENCE = 3;
const MOST_EPOCHS = 200;

function prepare(documents: Texts, random: Random) {
  const terms = termsOf(documents.texts);
  const features = learnFeatures(terms, 'counts');
  return {
    features,
    rows: featureRows(terms, features),
    parts: drawParts(groupsOf(documents), PARTS, random),
  };
}

export function fitLinear(
  documents: Texts,
  marks: Uint8Array,
  labelCount: number,
  random: Random,
): BagOfWordsModel {
  const { features, rows, parts } = prepare(documents, random);
  const columns = Array.from({ length: labelCount }, (_, label) => columnOf(marks, label, labelCount));
  const weights = parts.map(Math.sign);
  let best = { loss: Infinity, penalty: PENALTIES[0], fits: [] as Logistic[] };
  for (const penalty of PENALTIES) {
    const fits = columns.map((column, label) =>
      fitLogistic(rows, column, { penalty, weights, start: best.fits[label] }),
    );
    const losses = fits.map((fit, label) =>
      sum(
        logitsOf(rows, fit).map((logit, row) => (parts[row] ? 0 : crossEntropy(logit, columns[label][row]))),
      ),
    );
    if (sum(losses) >= best.loss) break;
    best = { loss: sum(losses), penalty, fits };
  }
  const { penalty, fits } = best;
  return {
    features,
    byLabel: columns.map((column, label) => fitLogistic(rows, column, { penalty, start: fits[label] })),
  };
}

/** One hidden layer of rectified units, trained by Adam until the held-out loss stops falling. */
export function fitFeedForward(
  documents: Texts,
  marks: Uint8Array,
  labelCount: number,
  random: Random,
): BagOfWordsModel {
  const { features, rows, parts } = prepare(documents, random);
  const outputs = padded(labelCount);
  const firstLength = (rows.width + 1) * UNITS;
  const length = firstLength + (UNITS + 1) * outputs;
  const entries = rows.ids.length + BATCH;
  const { algebra, parameters, gradient, moments, units, backward, errors, transposed, ...batch } = allocate(
    {
      parameters: length,
      gradient: length,
      moments: 2 * length,
      units: BATCH * UNITS,
      backward: BATCH * UNITS,
      errors: BATCH * outputs,
      transposed: outputs * UNITS,
      weights: entries,
    },
    { offsets: BATCH + 1, ids: entries },
  );
  const biasAt = length - outputs;
  for (let at = 0; at < biasAt; at++) parameters[at] = 0.05 * randomNormal(random);
  for (let label = 0; label < labelCount; label++)
    parameters[biasAt + label] = Math.log((sum(columnOf(marks, label, labelCount)) + 0.5) / parts.length);
  const second = parameters.subarray(firstLength, biasAt);

  /** Returns the loss, and leaves its slopes in `errors`. */
  const forward = (chosen: Int32Array) => {
    chosen.forEach((row, at) => {
      const [from, to, start] = [rows.offsets[row], rows.offsets[row + 1], batch.offsets[at]];
      batch.ids[start] = rows.width;
      batch.weights[start] = 1;
      batch.ids.set(rows.ids.subarray(from, to), start + 1);
      batch.weights.set(rows.values.subarray(from, to), start + 1);
      batch.offsets[at + 1] = start + 1 + to - from;
    });
    algebra.gather({ ...batch, rows: chosen.length }, parameters, UNITS, units);
    for (let at = 0; at < units.length; at++) if (units[at] < 0) units[at] = 0;
    algebra.multiply(units, UNITS, second, outputs, errors.fill(0));
    errors.fill(0, chosen.length * outputs);
    let loss = 0;
    chosen.forEach((row, at) => {
      for (let label = 0; label < outputs; label++) {
        const logit = errors[at * outputs + label] + parameters[biasAt + label];
        const mark = marks[row * labelCount + label];
        errors[at * outputs + label] = label < labelCount ? (sigmoid(logit) - mark) / BATCH : 0;
        if (label < labelCount) loss += crossEntropy(logit, mark);
      }
    });
    return loss;
  };
  let steps = 0;
  const learn = (chosen: Int32Array) => {
    forward(chosen);
    gradient.fill(0);
    algebra.crossProduct(units, UNITS, errors, outputs, gradient.subarray(firstLength));
    errors.forEach((error, at) => (gradient[biasAt + (at % outputs)] += error));
    second.forEach((weight, at) => (transposed[(at % outputs) * UNITS + Math.floor(at / outputs)] = weight));
    algebra.multiply(errors, outputs, transposed, UNITS, backward.fill(0));
    for (let at = 0; at < units.length; at++) if (units[at] === 0) backward[at] = 0;
    algebra.scatter({ ...batch, rows: chosen.length }, backward, UNITS, gradient);
    algebra.adam(parameters, moments, gradient, adamStep(RATE, ++steps, gradient.subarray(firstLength)));
  };
  const batchesOf = (order: Int32Array) =>
    Array.from({ length: Math.ceil(order.length / BATCH) }, (_, at) =>
      order.subarray(at * BATCH, (at + 1) * BATCH),
    );

  const everyRow = parts.map((_, row) => row);
  const [training, heldOut] = [everyRow.filter((row) => parts[row]), everyRow.filter((row) => !parts[row])];
  let best = { loss: Infinity, epoch: 0, parameters };
  for (let epoch = 0; epoch < MOST_EPOCHS && epoch <= best.epoch + PATIENCE; epoch++) {
    batchesOf(shuffle(training, random)).forEach(learn);
    const loss = sum(batchesOf(heldOut).map(forward));
    if (loss < best.loss) best = { loss, epoch, parameters: parameters.slice() };
  }
  const byLabel = Array.from({ length: labelCount }, (_, label) => {
    const column = columnOf(best.parameters.subarray(firstLength), label, outputs);
    return { coefficients: column.slice(0, UNITS), intercept: column[UNITS] };
  });
  return { features, hidden: best.parameters.slice(0, firstLength), byLabel };
}

function hiddenUnits({ width, offsets, ids, values }: SparseRows, hidden: Float32Array) {
  const units = new Float32Array((offsets.length - 1) * UNITS);
  for (let row = 0; row + 1 < offsets.length; row++) {
    units.set(hidden.subarray(width * UNITS), row * UNITS);
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      for (let unit = 0; unit < UNITS; unit++)
        units[row * UNITS + unit] += values[at] * hidden[ids[at] * UNITS + unit];
  }
  return sparseOf({ width: UNITS, values: units.map((value) => Math.max(0, value)) });
}

/** [document][label] */
export function predictFromBag(
  { features, hidden, byLabel }: BagOfWordsModel,
  { texts }: Texts,
): Float32Array {
  const counts = featureRows(termsOf(texts), features);
  const rows = hidden ? hiddenUnits(counts, hidden) : counts;
  const logits = byLabel.map((fit) => logitsOf(rows, fit));
  return new Float32Array(texts.length * byLabel.length).map((_, at) =>
    sigmoid(logits[at % byLabel.length][Math.floor(at / byLabel.length)]),
  );
}
