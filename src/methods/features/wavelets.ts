// The series' likeness to a single surge (the Ricker wavelet) of several widths.
import { quantileOfSorted } from '../numerics/summaries.ts';
import { perLength, scratch } from './buffers.ts';
import { type Calculator, range, single } from './calculator.ts';
import type { Sample } from './sample.ts';

const SCALES = [2, 5, 10, 20];
const POSITIONS = 15;
/** PyWavelets integrates the wavelet from -8 to 8 on this many points. */
const GRID = 4096;
const REACH = 8;

function ricker(offset: number, width: number): number {
  const square = (offset / width) ** 2;
  return (2 / (Math.sqrt(3 * width) * Math.PI ** 0.25)) * (1 - square) * Math.exp(-square / 2);
}

/** Entry `position` of the convolution of the values with the weights. */
function convolveAt(values: Float64Array, weights: Float64Array, position: number): number {
  const end = Math.min(values.length, position + 1);
  let total = 0;
  for (let index = Math.max(0, position - weights.length + 1); index < end; index++)
    total += values[index] * weights[position - index];
  return total;
}

/** Differences of the wavelet's integral, sampled once per value. */
const scaleWeights = perLength((scale) => {
  const step = -REACH + (2 * REACH) / (GRID - 1) + REACH;
  let total = 0;
  const integral = range(0, GRID - 1).map((point) => (total += step * ricker(point * step - REACH, 1)));
  const sampled = range(0, 2 * REACH * scale)
    .map((index) => integral[Math.floor(index / (scale * step))])
    .reverse();
  return Float64Array.from(
    [...sampled, 0],
    (value, index) => Math.sqrt(scale) * ((sampled[index - 1] ?? 0) - value),
  );
});

function coefficients(scale: number): Calculator {
  return {
    features: range(0, POSITIONS - 1).map((position) => [
      `cwt_coefficients__coeff_${position}__w_${scale}__widths_(${SCALES.join(', ')})`,
      `${scale <= 2 ? 'Brief' : scale <= 5 ? 'Sustained' : 'Long'} surge in {} (peak at step ${position + 1})`,
    ]),
    fill({ values, length }, out, at) {
      const weights = scaleWeights(scale);
      for (let position = 0; position < POSITIONS; position++)
        out[at + position] = position < length ? convolveAt(values, weights, position + REACH * scale) : NaN;
    },
  };
}

const peakWeights = perLength((width) =>
  perLength((length) => Float64Array.from({ length }, (_, index) => ricker(index - (length - 1) / 2, width))),
);
const responseSpace = perLength(scratch);
const noiseSpace = scratch();

function respond({ values, length }: Sample, width: number): Float64Array {
  const weights = peakWeights(width)(Math.min(10 * width, length));
  const centre = (weights.length - 1) >> 1;
  const response = responseSpace(width)(length);
  for (let index = 0; index < length; index++) response[index] = convolveAt(values, weights, index + centre);
  return response;
}

/** A local maximum, followed from wide wavelets to narrow ones. */
interface Ridge {
  points: number;
  /** The narrowest width so far, and the first and the last maximum that joined there. */
  width: number;
  first: number;
  last: number;
  /** Where the ridge stood before the present width. */
  anchor: number;
}

function extendRidges(ridges: Ridge[], response: Float64Array, width: number): void {
  // A ridge may skip one width.
  const open = ridges.filter((ridge) => ridge.width <= width + 2);
  for (const ridge of open) ridge.anchor = ridge.last;
  for (let position = 1; position < response.length - 1; position++) {
    if (!(response[position] > response[position - 1] && response[position] > response[position + 1]))
      continue;
    let nearest: Ridge | undefined;
    let distance = Infinity;
    for (const ridge of open) {
      if (Math.abs(ridge.anchor - position) >= distance) continue;
      distance = Math.abs(ridge.anchor - position);
      nearest = ridge;
    }
    if (nearest && distance <= width / 4) {
      if (nearest.width !== width) nearest.first = position;
      nearest.width = width;
      nearest.last = position;
      nearest.points++;
    } else ridges.push({ points: 1, width, first: position, last: position, anchor: position });
  }
}

/** The tenth percentile of the narrowest response, over a twentieth of the window. */
function noiseAround(response: Float64Array, position: number): number {
  const span = Math.ceil(response.length / 20);
  const start = Math.max(0, position - (span >> 1));
  const end = Math.min(response.length, position - (span >> 1) + span);
  const nearby = noiseSpace(end - start);
  for (let index = start; index < end; index++) nearby[index - start] = response[index];
  return quantileOfSorted(nearby.sort(), 0.1);
}

/** Counts the ridges that are long enough and stand above the noise (Du, Kibbe and Lin, 2006). */
function countSurges(sample: Sample, widest: number): number {
  const ridges: Ridge[] = [];
  for (let width = widest; width >= 1; width--) extendRidges(ridges, respond(sample, width), width);
  const responseAt = (width: number) => responseSpace(width)(sample.length);
  let count = 0;
  for (const { points, width, first } of ridges)
    if (
      points >= widest / 4 &&
      Math.abs(responseAt(width)[first]) >= Math.abs(noiseAround(responseAt(1), first))
    )
      count++;
  return count;
}

export const WAVELETS: Calculator[] = [
  ...SCALES.map(coefficients),
  single('number_cwt_peaks__n_1', 'Number of brief surges in {}', (sample) => countSurges(sample, 1)),
  single('number_cwt_peaks__n_5', 'Number of broad surges in {}', (sample) => countSurges(sample, 5)),
];
