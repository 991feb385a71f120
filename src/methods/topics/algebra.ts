import { loadKernel } from '../numerics/kernel.ts';
import bytes from './algebra.generated.ts';

type Kernel = Record<
  'gather' | 'scatter' | 'divideByMixture' | 'multiply' | 'descend' | 'adam',
  (...values: number[]) => void
>;

export interface Sparse {
  rows: number;
  offsets: Int32Array;
  ids: Int32Array;
  weights: Float32Array;
}

/** The kernel's rows are whole multiples of 16 floats. */
export const padded = (length: number) => 16 * Math.ceil(length / 16);

const pointers = ({ offsets, ids, weights, rows }: Sparse) => [
  offsets.byteOffset,
  ids.byteOffset,
  weights.byteOffset,
  rows,
];

/** Arithmetic on row-major arrays that came from the same call of `allocate`. See algebra.as.ts. */
export class Algebra {
  private readonly kernel: Kernel;

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  gather(sparse: Sparse, table: Float32Array, width: number, out: Float32Array): void {
    this.kernel.gather(...pointers(sparse), table.byteOffset, width, out.byteOffset);
  }

  scatter(sparse: Sparse, dense: Float32Array, width: number, table: Float32Array): void {
    this.kernel.scatter(...pointers(sparse), dense.byteOffset, width, table.byteOffset);
  }

  divideByMixture(
    counts: Sparse,
    theta: Float32Array,
    beta: Float32Array,
    width: number,
    out: Float32Array,
  ): void {
    this.kernel.divideByMixture(
      ...pointers(counts),
      theta.byteOffset,
      beta.byteOffset,
      width,
      out.byteOffset,
    );
  }

  /** out += left × right */
  multiply(left: Float32Array, inners: number, right: Float32Array, width: number, out: Float32Array): void {
    this.kernel.multiply(
      left.byteOffset,
      inners,
      1,
      left.length / inners,
      inners,
      right.byteOffset,
      width,
      out.byteOffset,
    );
  }

  /** out = leftᵀ × right */
  crossProduct(
    left: Float32Array,
    columns: number,
    right: Float32Array,
    width: number,
    out: Float32Array,
  ): void {
    out.fill(0, 0, columns * width);
    this.kernel.multiply(
      left.byteOffset,
      1,
      columns,
      columns,
      left.length / columns,
      right.byteOffset,
      width,
      out.byteOffset,
    );
  }

  descend(
    factor: Float32Array,
    wanted: Float32Array,
    gram: Float32Array,
    columns: number,
    width: number,
  ): void {
    this.kernel.descend(
      factor.byteOffset,
      wanted.byteOffset,
      factor.length / width,
      gram.byteOffset,
      columns,
      width,
    );
  }

  /** Moves `gradient.length` values from index `first`. `moments` holds every mean, then every mean square. */
  adam(values: Float32Array, moments: Float32Array, gradient: Float32Array, step: AdamStep, first = 0): void {
    const means = moments.byteOffset + 4 * first;
    this.kernel.adam(
      values.byteOffset + 4 * first,
      means,
      means + values.byteLength,
      gradient.byteOffset,
      gradient.length,
      step.rate,
      step.scale,
      WEIGHT_DECAY,
    );
  }
}

const WEIGHT_DECAY = 1.2e-6;
const LARGEST_GRADIENT = 2;

export interface AdamStep {
  rate: number;
  scale: number;
}

/** Adam's step number `count`, from 1, with the gradient's norm clipped. */
export function adamStep(rate: number, count: number, gradient: Float32Array): AdamStep {
  let squares = 0;
  for (let index = 0; index < gradient.length; index++) squares += gradient[index] * gradient[index];
  return {
    rate: (rate * Math.sqrt(1 - 0.999 ** count)) / (1 - 0.9 ** count),
    scale: Math.min(1, LARGEST_GRADIENT / Math.sqrt(squares)),
  };
}

/** Zeroed arrays of the given lengths, in a memory of their own. */
export function allocate<Float extends string, Integer extends string = never>(
  floats: Record<Float, number>,
  integers?: Record<Integer, number>,
) {
  const typed = <Type>(lengths: Record<string, number>, type: Type) =>
    Object.entries(lengths).map(([name, length]) => [name, [type, length] as const] as const);
  const { kernel, ...arrays } = loadKernel<Kernel>(bytes)({
    ...Object.fromEntries(typed(floats, Float32Array)),
    ...Object.fromEntries(typed(integers ?? {}, Int32Array)),
  });
  return {
    algebra: new Algebra(kernel),
    ...(arrays as Record<Float, Float32Array> & Record<Integer, Int32Array>),
  };
}
