import { dot } from '../numerics/linear-algebra.ts';
import { fitLogistic, sigmoid } from '../numerics/logistic.ts';
import { columnOf } from '../numerics/precision-recall.ts';
import { sum } from '../numerics/summaries.ts';

/** α, as [topic][dimension]. */
export interface TopicEmbeddings {
  dimensions: number;
  values: Float32Array;
}

/** ŷ = σ(θαω + b), the paper's equation 9. */
export interface TopicClassifier {
  /** ω, as [label][dimension]. */
  omega: Float64Array[];
  bias: number[];
  /** αω, as [label][topic]. */
  topicWeights: Float64Array[];
}

const PAPER_PENALTY = 1e-5;

/**
 * For weights that people read. Against equation 10's sum, λ is next to nothing, and a topic that separates a label gets
 * hundreds of log odds. Here it stands against the mean loss, as it does in training by batches.
 */
export const readablePenalty = (documents: number) => PAPER_PENALTY * documents;

/** Equation 11: inverse to each label's count, adding up to 1. A label that never occurs counts as one that occurs once. */
export function classWeights(marks: ArrayLike<number>, labelCount: number): number[] {
  const inverses = Array.from(
    { length: labelCount },
    (_, label) => 1 / Math.max(1, sum(columnOf(marks, label, labelCount))),
  );
  return inverses.map((inverse) => inverse / sum(inverses));
}

/** By Gram-Schmidt. */
function orthonormalBasis(vectors: Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (const vector of vectors) {
    const rest = basis.reduce((left, axis) => {
      const along = dot(left, axis);
      return left.map((value, at) => value - along * axis[at]);
    }, vector);
    const length = Math.sqrt(dot(rest, rest));
    if (length > 1e-6 * Math.sqrt(dot(vector, vector))) basis.push(rest.map((value) => value / length));
  }
  return basis;
}

/**
 * Minimises equation 10 with equation 11's weights. The best ω lies in the span of α's rows, so the fit has no more
 * unknowns than there are topics.
 */
export function fitTopicClassifier(
  { mixtures, embeddings }: { mixtures: Float32Array; embeddings: TopicEmbeddings },
  marks: ArrayLike<number>,
  labelCount: number,
  { penalty = PAPER_PENALTY }: { penalty?: number } = {},
): TopicClassifier {
  const { dimensions, values } = embeddings;
  const alpha = Array.from({ length: values.length / dimensions }, (_, topic) =>
    Float64Array.from(values.subarray(topic * dimensions, (topic + 1) * dimensions)),
  );
  const basis = orthonormalBasis(alpha);
  const width = basis.length;
  const axes = basis.map((axis) => alpha.map((row) => dot(row, axis)));
  const projected = new Float64Array((mixtures.length / alpha.length) * width).map((_, at) =>
    dot(axes[at % width], mixtures.subarray(Math.floor(at / width) * alpha.length)),
  );
  const fits = classWeights(marks, labelCount).map((weight, label) =>
    fitLogistic({ width, values: projected }, columnOf(marks, label, labelCount), {
      penalty: (2 * penalty) / weight,
    }),
  );
  const omega = fits.map(({ coefficients }) =>
    new Float64Array(dimensions).map((_, at) =>
      sum(basis.map((axis, rank) => axis[at] * coefficients[rank])),
    ),
  );
  return {
    omega,
    bias: fits.map(({ intercept }) => intercept),
    topicWeights: omega.map((weights) => Float64Array.from(alpha, (row) => dot(row, weights))),
  };
}

/** [document][label] */
export function predictFromTopics(
  { topicWeights, bias }: TopicClassifier,
  mixtures: Float32Array,
): Float32Array {
  const topics = topicWeights[0].length;
  return new Float32Array((mixtures.length / topics) * bias.length).map((_, at) => {
    const label = at % bias.length;
    return sigmoid(
      bias[label] + dot(topicWeights[label], mixtures.subarray(Math.floor(at / bias.length) * topics)),
    );
  });
}

/** [topic][label]. Mixtures add up to 1, so only a weight's distance from the average document's has a meaning. */
export function topicAssociations({ topicWeights }: TopicClassifier, mixtures: Float32Array): number[][] {
  const topics = topicWeights[0].length;
  const average = Array.from({ length: topics }, (_, topic) => sum(columnOf(mixtures, topic, topics)));
  const centres = topicWeights.map((weights) => (dot(weights, average) * topics) / mixtures.length);
  return average.map((_, topic) => topicWeights.map((weights, label) => weights[topic] - centres[label]));
}
