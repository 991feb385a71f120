import { scratch } from './buffers.ts';

const centredSpace = scratch();
const sortedSpace = scratch();

/** A window with the summaries that most features need. Its arrays last until the next one is made. */
export class Sample {
  readonly values: Float64Array;
  readonly centred: Float64Array;
  readonly length: number;
  readonly sum: number;
  readonly energy: number;
  readonly mean: number;
  readonly variance: number;
  readonly deviation: number;
  readonly minimum: number;
  readonly maximum: number;
  #sorted: Float64Array | undefined;

  constructor(window: Float64Array) {
    const { length } = window;
    this.length = length;
    this.values = window;
    let sum = 0;
    let energy = 0;
    let minimum = Infinity;
    let maximum = -Infinity;
    for (let index = 0; index < length; index++) {
      const value = window[index];
      sum += value;
      energy += value * value;
      if (value < minimum) minimum = value;
      if (value > maximum) maximum = value;
    }
    this.sum = sum;
    this.energy = energy;
    this.minimum = minimum;
    this.maximum = maximum;
    // Rounding in the sum must not give a flat window a spread, and with it a shape.
    this.mean = minimum === maximum ? minimum : sum / length;
    this.centred = centredSpace(length);
    for (let index = 0; index < length; index++) this.centred[index] = window[index] - this.mean;
    this.variance = this.autocovariance(0);
    this.deviation = Math.sqrt(this.variance);
  }

  get sorted(): Float64Array {
    if (!this.#sorted) {
      this.#sorted = sortedSpace(this.length);
      this.#sorted.set(this.values);
      this.#sorted.sort();
    }
    return this.#sorted;
  }

  /** The mean product over the pairs that lie `lag` apart. */
  autocovariance(lag: number): number {
    const { centred, length } = this;
    let total = 0;
    for (let index = lag; index < length; index++) total += centred[index] * centred[index - lag];
    return total / (length - lag);
  }
}

/** Returns the same object while the sample is the same, for work that several calculators share. */
export function shared<Result>(compute: (sample: Sample) => Result): (sample: Sample) => Result {
  let owner: Sample | undefined;
  let result: Result;
  return (sample) => {
    if (sample !== owner) {
      result = compute(sample);
      owner = sample;
    }
    return result;
  };
}

/** The variance (divisor n) of `values[start..end)`, exactly zero when they are equal. */
export function varianceOf(values: Float64Array, start: number, end: number): number {
  const mean = meanOf(values, start, end);
  let total = 0;
  for (let index = start; index < end; index++) total += (values[index] - mean) ** 2;
  return total / (end - start);
}

/** The mean of `values[start..end)`, exact when they are equal. */
export function meanOf(values: Float64Array, start: number, end: number): number {
  const first = values[start];
  let total = 0;
  for (let index = start + 1; index < end; index++) total += values[index] - first;
  return first + total / (end - start);
}
