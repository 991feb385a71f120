// q(η): the LSTM that follows each place's topics from week to week.
import * as tf from '@tensorflow/tfjs-core';
import type { Random } from '../numerics/random.ts';
import type { Cell, Cells } from './cells.ts';
import { lstmSizes, weekInputs, type Network } from './network.ts';
import { slices } from './split.ts';
import {
  clipLogVariance,
  divergence,
  draw,
  dropOut,
  layer,
  matrix,
  partsOf,
  randomise,
  tensorsOf,
  valuesOf,
  writeTensors,
} from './weights.ts';

/** Walks are cut into stretches of this many cells, which run side by side. Gradients stop at a cut. */
const STRETCH = 6;
export const MOST_STRETCHES = 256;
/** A cell's running mean forgets documents beyond this many, which an older encoder read. */
const REMEMBERED = 200;

export function initialiseLstm({ lstm, shape }: Network, random: Random): void {
  randomise(lstm, lstmSizes(shape), random);
  const heads = partsOf(lstm, lstmSizes(shape))[shape.layers];
  for (let topic = 0; topic < shape.topics; topic++) heads[topic * 3 * shape.topics + topic] = 1;
}

export class Walk {
  readonly stretches: { first: number; length: number; depth: number }[] = [];
  /** What training carries from step to step. */
  readonly state: Record<'entering' | 'eta' | 'documentMeans' | 'documentsSeen', Float32Array>;
  readonly cells: Cells;
  private readonly network: Network;
  /** Of a stretch's entering state: η, then each layer's output and memory. */
  private readonly stateWidths: number[];
  private readonly stateWidth: number;

  constructor(network: Network, cells: Cells) {
    this.network = network;
    this.cells = cells;
    const { topics, layers, memory } = network.shape;
    cells.list.forEach(({ continues }, first) => {
      const last = continues ? this.stretches.at(-1) : undefined;
      if (last && last.length < STRETCH) last.length++;
      else this.stretches.push({ first, length: 1, depth: last ? last.depth + 1 : 0 });
    });
    this.stateWidths = [topics, ...Array<number>(2 * layers).fill(memory)];
    this.stateWidth = topics + 2 * layers * memory;
    this.state = {
      entering: new Float32Array(this.stretches.length * this.stateWidth),
      eta: new Float32Array(cells.list.length * topics),
      documentMeans: new Float32Array(cells.list.length * topics),
      documentsSeen: new Float32Array(cells.list.length),
    };
  }

  /** [document][topic]: the latest η of each document's cell, or the prior's mean if it has none. */
  etaOf(documents: Int32Array): Float32Array {
    const { topics } = this.network.shape;
    const values = new Float32Array(documents.length * topics);
    documents.forEach((document, row) => {
      const cell = this.cells.ofDocument[document];
      if (cell >= 0) values.set(this.state.eta.subarray(cell * topics, (cell + 1) * topics), row * topics);
    });
    return values;
  }

  /** θ's KL depends on η only through the mean of its cell's posterior means, which this keeps. */
  observe(documents: Int32Array, means: Float32Array): void {
    const { topics } = this.network.shape;
    const { documentMeans, documentsSeen } = this.state;
    documents.forEach((document, row) => {
      const cell = this.cells.ofDocument[document];
      const seen = (documentsSeen[cell] = Math.min(
        documentsSeen[cell] + 1,
        this.cells.list[cell].documents,
        REMEMBERED,
      ));
      for (let topic = 0, at = cell * topics; topic < topics; topic++, at++)
        documentMeans[at] += (means[row * topics + topic] - documentMeans[at]) / seen;
    });
  }

  /** Sets every η to its mean, running each walk from its first week to its last. */
  *follow(): Generator<void> {
    const levels: number[][] = [];
    this.stretches.forEach(({ depth }, index) => (levels[depth] ??= []).push(index));
    for (const level of levels)
      for (const chosen of slices(Int32Array.from(level), MOST_STRETCHES)) {
        tf.tidy(() => void this.run(chosen, tensorsOf(this.network.lstm, lstmSizes(this.network.shape))));
        yield;
      }
  }

  /** Draws η along the chosen stretches, and sets `lstmGradient` for −ELBO per document. Returns η's KL. */
  gradients(chosen: Int32Array, documents: number, random: Random): number {
    const { lstm, lstmGradient, shape } = this.network;
    const { documentMeans, documentsSeen } = this.state;
    const cells = this.cellsByStep(chosen).flat();
    let walkDivergence = 0;
    const loss = (...weights: tf.Tensor[]) => {
      const steps = this.run(chosen, weights, random);
      const [mean, logVariance, previous, eta] = (['mean', 'logVariance', 'previous', 'eta'] as const).map(
        (name) => tf.concat(steps.map((step) => step[name])),
      );
      const divergences = divergence(
        mean,
        logVariance,
        previous,
        this.column(cells, (cell) => cell.priorVariance, 1),
      );
      const walk = tf.sum(
        tf.mul(
          divergences,
          this.column(cells, () => 1, 0),
        ),
      );
      const misfit = tf.square(tf.sub(eta, rowsOf(documentMeans, shape.topics, cells)));
      const halfCounts = this.column(
        cells,
        (cell, index) => (documentsSeen[index] > 0 ? cell.documents / 2 : 0),
        0,
      );
      walkDivergence = valuesOf(walk)[0];
      return tf.mul(
        tf.add(walk, tf.sum(tf.mul(misfit, halfCounts))),
        this.stretches.length / chosen.length / documents,
      );
    };
    tf.tidy(() =>
      writeTensors(tf.grads(loss)(tensorsOf(lstm, lstmSizes(shape))), lstmSizes(shape), lstmGradient),
    );
    return walkDivergence;
  }

  /** [step][stretch]: a cell, or −1 past the stretch's end. */
  private cellsByStep(chosen: Int32Array): number[][] {
    const stretches = Array.from(chosen, (index) => this.stretches[index]);
    return Array.from({ length: Math.max(...stretches.map(({ length }) => length)) }, (_, step) =>
      stretches.map(({ first, length }) => (step < length ? first + step : -1)),
    );
  }

  private column(cells: number[], read: (cell: Cell, index: number) => number, padding: number): tf.Tensor {
    return matrix(
      Float32Array.from(cells, (index) => (index < 0 ? padding : read(this.cells.list[index], index))),
      1,
    );
  }

  /** Records each η, and hands each stretch's last state to the stretch that follows it. */
  private run(chosen: Int32Array, weights: tf.Tensor[], random?: Random) {
    const { topics, layers } = this.network.shape;
    const { stateWidth, state } = this;
    const carried = tf.split(rowsOf(state.entering, stateWidth, [...chosen]), this.stateWidths, 1);
    const steps = this.cellsByStep(chosen).map((cells) => {
      const previous = carried[0];
      const inputs = rowsOf(this.cells.inputs, weekInputs(topics), cells);
      let below = [inputs, previous];
      for (let index = 0; index < layers; index++) {
        const [output, memory] = [2 * index + 1, 2 * index + 2];
        const [admit, keep, emit, candidate] = tf.split(
          layer([...below, carried[output]], weights[index]),
          4,
          1,
        );
        carried[memory] = tf.add(
          tf.mul(tf.sigmoid(keep), carried[memory]),
          tf.mul(tf.sigmoid(admit), tf.tanh(candidate)),
        );
        carried[output] = tf.mul(tf.sigmoid(emit), tf.tanh(carried[memory]));
        below = [dropOut(carried[output], index < layers - 1 ? random : undefined)];
      }
      const [level, gain, spread] = tf.split(layer([inputs, ...below], weights[layers]), 3, 1);
      const share = tf.sigmoid(
        tf.add(
          gain,
          this.column(cells, (cell) => cell.gain, 0),
        ),
      );
      const mean = tf.add(previous, tf.mul(share, tf.sub(level, previous)));
      const exact = this.column(cells, (cell) => -Math.log(cell.documents + 1 / cell.priorVariance), 0);
      const logVariance = clipLogVariance(tf.add(spread, exact));
      const eta = (carried[0] = random ? draw(mean, logVariance, random) : mean);
      writeRows(eta, cells, state.eta);
      return { mean, logVariance, previous, eta };
    });
    writeRows(
      tf.concat(carried, 1),
      Array.from(chosen, (index) => (this.stretches.at(index + 1)?.depth ? index + 1 : -1)),
      state.entering,
    );
    return steps;
  }
}

/** Row −1 is zeros. */
function rowsOf(table: Float32Array, width: number, rows: number[]): tf.Tensor {
  const values = new Float32Array(rows.length * width);
  rows.forEach((row, index) => {
    if (row >= 0) values.set(table.subarray(row * width, (row + 1) * width), index * width);
  });
  return matrix(values, width);
}

function writeRows(tensor: tf.Tensor, rows: number[], table: Float32Array): void {
  const values = valuesOf(tensor);
  const width = values.length / rows.length;
  rows.forEach((row, index) => {
    if (row >= 0) table.set(values.subarray(index * width, (index + 1) * width), row * width);
  });
}
