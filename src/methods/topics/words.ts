// β = softmax(αρ), the likelihood of a batch under it, and the gradients of α and ρ.
import { randomNormal, type Random } from '../numerics/random.ts';
import { clamp } from '../numerics/summaries.ts';
import { adamStep, padded } from './algebra.ts';
import { batchOf, type Network } from './network.ts';
import { LOG_VARIANCE_LIMIT } from './weights.ts';

/** Keeps every probability far from underflow. */
const LEAST_LOGIT = -40;
/** A step in α moves every word at once, and a step in ρ only one. */
const ALPHA_RATE = 0.25;
const RHO_RATE = 2;

export function columnTotals(table: Float32Array, width: number): Float64Array {
  const totals = new Float64Array(width);
  for (let row = 0; row < table.length; row += width)
    for (let column = 0; column < width; column++) totals[column] += table[row + column];
  return totals;
}

export function normaliseBeta({ beta, width, shape: { topics } }: Network): void {
  const totals = columnTotals(beta, width);
  for (let row = 0; row < beta.length; row += width)
    for (let topic = 0; topic < width; topic++)
      beta[row + topic] = topic < topics ? beta[row + topic] / totals[topic] : 0;
}

/** Visits the elements of α that are not padding. */
function eachOfAlpha({ shape: { topics, context }, width }: Network, visit: (at: number) => void): void {
  for (let dimension = 0; dimension < width + context; dimension++)
    if (dimension < topics || dimension >= width)
      for (let topic = 0; topic < topics; topic++) visit(dimension * width + topic);
}

/** Sets β from a draw of α, or from its mean if there is no `random`. */
export function computeBeta(network: Network, random?: Random): void {
  const { algebra, alpha, alphaDraw, alphaLogVariance, beta, width, shape } = network;
  eachOfAlpha(network, (at) => {
    alphaDraw[at] = alpha[at] + (random ? Math.exp(alphaLogVariance[at] / 2) * randomNormal(random) : 0);
  });
  algebra.multiply(network.topical, width, alphaDraw, width, beta.fill(0));
  algebra.multiply(network.context, padded(shape.context), alphaDraw.subarray(width * width), width, beta);
  const { topics } = shape;
  const largest = new Float32Array(topics).fill(-Infinity);
  for (let row = 0; row < beta.length; row += width)
    for (let topic = 0; topic < topics; topic++)
      if (beta[row + topic] > largest[topic]) largest[topic] = beta[row + topic];
  for (let row = 0; row < beta.length; row += width)
    for (let topic = 0; topic < topics; topic++)
      beta[row + topic] = Math.exp(Math.max(LEAST_LOGIT, beta[row + topic] - largest[topic]));
  normaliseBeta(network);
}

/** Sets `ratios` and `thetaGradient`, ∂ log likelihood / ∂θ, for the batch at `theta`. */
export function explainBatch(network: Network): void {
  const { algebra, counts, ratios, theta, beta, width } = network;
  algebra.divideByMixture(batchOf(network, counts), theta, beta, width, ratios);
  algebra.gather(batchOf(network, ratios), beta, width, network.thetaGradient);
}

/** Σ count × log(θβ), after `explainBatch`. */
export function logLikelihood({ offsets, rows, counts, ratios }: Network): number {
  let total = 0;
  for (let entry = 0; entry < offsets[rows]; entry++)
    if (counts[entry] > 0) total += counts[entry] * Math.log(counts[entry] / ratios[entry]);
  return total;
}

/** Adds the batch's part to `betaGradient`, after `explainBatch`. */
export function addBetaGradient(network: Network): void {
  network.algebra.scatter(
    batchOf(network, network.ratios),
    network.theta,
    network.width,
    network.betaGradient,
  );
}

/**
 * Turns `betaGradient`, summed over `seen` of the corpus's `documents`, into the gradients of −ELBO per
 * document for α and ρ, and clears it. Returns KL(q(α) ‖ N(0, I)).
 */
export function wordGradients(network: Network, seen: number, documents: number): number {
  const {
    algebra,
    beta,
    betaGradient: slopes,
    width,
    alpha,
    alphaDraw,
    alphaGradient,
    alphaLogVariance,
  } = network;
  for (let at = 0; at < slopes.length; at++) slopes[at] *= beta[at] / seen;
  const totals = columnTotals(slopes, width);
  for (let row = 0; row < slopes.length; row += width)
    for (let topic = 0; topic < width; topic++)
      slopes[row + topic] = beta[row + topic] * totals[topic] - slopes[row + topic];
  algebra.crossProduct(network.topical, width, slopes, width, alphaGradient);
  algebra.crossProduct(
    network.context,
    padded(network.shape.context),
    slopes,
    width,
    alphaGradient.subarray(width * width),
  );
  for (let row = 0; row < width; row++)
    for (let column = 0; column < width; column++)
      network.alphaTransposed[row * width + column] = alphaDraw[column * width + row];
  algebra.multiply(slopes, width, network.alphaTransposed, width, network.topicalGradient.fill(0));
  slopes.fill(0);

  let divergence = 0;
  eachOfAlpha(network, (at) => {
    const variance = Math.exp(alphaLogVariance[at]);
    divergence += (variance + alpha[at] ** 2 - 1 - alphaLogVariance[at]) / 2;
    network.alphaLogVarianceGradient[at] =
      (alphaGradient[at] * (alphaDraw[at] - alpha[at]) + (variance - 1) / documents) / 2;
    alphaGradient[at] += alpha[at] / documents;
  });
  return divergence;
}

export function updateWords(network: Network, rate: number, count: number): void {
  const { algebra, alphaLogVariance } = network;
  for (const [name, factor] of [
    ['alpha', ALPHA_RATE],
    ['alphaLogVariance', RHO_RATE],
    ['topical', RHO_RATE],
  ] as const) {
    const gradient = network[`${name}Gradient`];
    algebra.adam(
      network[name],
      network[`${name}Moments`],
      gradient,
      adamStep(factor * rate, count, gradient),
    );
  }
  eachOfAlpha(network, (at) => {
    alphaLogVariance[at] = clamp(alphaLogVariance[at], -LOG_VARIANCE_LIMIT, LOG_VARIANCE_LIMIT);
  });
}
