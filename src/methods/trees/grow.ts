import { loadKernel } from '../numerics/kernel.ts';
import type { Random } from '../numerics/random.ts';
import { edgesPerColumn, type BinnedFeatures } from './bins.ts';
import { drawShare, type Sample } from './sample.ts';
import { shrink, type TreeSettings } from './settings.ts';
import bytes from './splits.generated.ts';

const allocate = loadKernel<{
  startTree(order: number, pairs: number, lambda: number, alpha: number, minChildWeight: number): void;
  selectBlock(lanes: number, block: number): void;
  build(histogram: number, start: number, end: number): void;
  subtract(parent: number, histogram: number): void;
  scan(histogram: number, gradient: number, weight: number, best: number): void;
  partition(
    start: number,
    end: number,
    bins: number,
    cut: number,
    missingLeft: boolean,
    spare: number,
  ): number;
  sum(start: number, end: number, total: number): void;
}>(bytes);

/** Positions in the row order: the rows this tree learns from, and the others, which it only predicts. */
export interface NodeRows {
  start: number;
  end: number;
  otherStart: number;
  otherEnd: number;
}

interface Node extends NodeRows {
  /** Sums over its rows, in the kernel's integer units. */
  gradient: number;
  weight: number;
  /** Where its histograms are kept for its children to use, or 0. */
  kept: number;
  /** A larger sibling, whose histograms are their parent's less this node's. */
  sibling: Node | null;
  /** The address of its best split so far, or 0 if it cannot be split. */
  best: number;
  split: { column: number; threshold: number; missingLeft: boolean; gain: number; child: number } | null;
}

const blockBytes = edgesPerColumn * 32;
const bestBytes = 16;
const keptBytesLimit = 128 * 2 ** 20;
/** A gain below this share of the node's own score is rounding noise. */
const leastRelativeGain = 1e-6;

/** The power of two that brings `total` nearest below 2^30, so that integer sums cannot overflow. */
const integerScale = (total: number) => 2 ** Math.min(500, Math.floor(30 - Math.log2(total)));

function newNode(start: number, end: number, otherStart: number, otherEnd: number): Node {
  return {
    start,
    end,
    otherStart,
    otherEnd,
    gradient: 0,
    weight: 0,
    kept: 0,
    sibling: null,
    best: 0,
    split: null,
  };
}

/** Grows trees on one sample, level by level, so that a block of columns stays in cache for all of a level's nodes. */
export class TreeGrower {
  readonly #binned;
  readonly #sample;
  readonly #settings;
  readonly #memory;
  readonly #bestScores;
  readonly #columnOrder;
  readonly #weightScale;
  /** Subtraction pays from this many rows: later in a wide table, whose histograms do not stay in cache. */
  readonly #leastKeptRows;
  readonly #nodeBytes;
  #keptBytes = 0;
  #gradientScale = 1;

  constructor(binned: BinnedFeatures, sample: Sample, settings: TreeSettings) {
    const { rows, columns, trainingRows, weights } = sample;
    const blocks = Math.ceil(Math.max(1, Math.round(columns.length * settings.columnSample)) / 4);
    const widestLevel = Math.min(2 ** settings.depth, trainingRows);
    this.#binned = binned;
    this.#sample = sample;
    this.#settings = settings;
    this.#columnOrder = new Int32Array(columns.length);
    this.#nodeBytes = blocks * blockBytes;
    this.#leastKeptRows = blocks <= 32 ? 128 : 512;
    const keptNodes = Math.min(
      widestLevel / 2,
      trainingRows / this.#leastKeptRows,
      keptBytesLimit / this.#nodeBytes,
    );
    this.#memory = allocate({
      scratch: [Uint8Array, blockBytes],
      kept: [Uint8Array, Math.floor(keptNodes) * this.#nodeBytes],
      best: [Int32Array, 4 * widestLevel],
      total: [Int32Array, 2],
      lanes: [Int32Array, 8 * blocks],
      pairs: [Int32Array, 2 * trainingRows],
      order: [Int32Array, rows.length],
      spare: [Int32Array, rows.length + 1],
      bins: [Uint8Array, rows.length * columns.length],
    });
    const { best, bins, pairs } = this.#memory;
    this.#bestScores = new Float32Array(best.buffer, best.byteOffset, best.length);
    columns.forEach((column, index) => {
      const [source, from, to] = [binned.bins, column * binned.rows, index * rows.length];
      for (let at = 0; at < rows.length; at++) bins[to + at] = source[from + rows[at]];
    });
    this.#weightScale = integerScale(weights.subarray(0, trainingRows).reduce((sum, weight) => sum + weight));
    for (let row = 0; row < trainingRows; row++) pairs[2 * row] = Math.ceil(weights[row] * this.#weightScale);
  }

  /** Row numbers, grouped by the leaves of the last tree. */
  get order(): Int32Array {
    return this.#memory.order;
  }

  /** The nodes, breadth first, of a tree that fits the training rows' weighted negative gradients. */
  grow(gradients: Float32Array | Float64Array, random: Random): Node[] {
    const { rows, trainingRows } = this.#sample;
    const { order } = this.#memory;
    const drawn = drawShare(order, trainingRows, this.#settings.rowSample, random);
    for (let row = trainingRows; row < rows.length; row++) order[row] = row;
    const blocks = this.#drawColumns(random);
    this.#loadGradients(gradients);
    this.#keptBytes = 0;

    const nodes = [this.#withSums(newNode(0, drawn, drawn, rows.length))];
    for (let depth = 0, first = 0; depth < this.#settings.depth && first < nodes.length; depth++) {
      const level = nodes.slice(first);
      first = nodes.length;
      this.#search(this.#plan(level, depth), blocks);
      for (const node of level) if (node.best) this.#split(node, nodes);
    }
    return nodes;
  }

  cover(node: Node): number {
    return node.weight / this.#weightScale;
  }

  /** Returns the number of blocks. The last column is repeated to fill its block. */
  #drawColumns(random: Random): number {
    const { columns, rows } = this.#sample;
    const { lanes, bins } = this.#memory;
    const drawn = drawShare(this.#columnOrder, columns.length, this.#settings.columnSample, random);
    const blocks = Math.ceil(drawn / 4);
    for (let lane = 0; lane < 4 * blocks; lane++) {
      const index = this.#columnOrder[Math.min(lane, drawn - 1)];
      lanes[2 * lane] = bins.byteOffset + index * rows.length;
      lanes[2 * lane + 1] = this.#binned.binCounts[columns[index]];
    }
    return blocks;
  }

  #loadGradients(gradients: Float32Array | Float64Array): void {
    const { kernel, order, pairs } = this.#memory;
    const { lambda, alpha, minChildWeight } = this.#settings;
    const { trainingRows } = this.#sample;
    let total = 0;
    for (let row = 0; row < trainingRows; row++) total += Math.abs(gradients[row]);
    const scale = (this.#gradientScale = integerScale(total));
    for (let row = 0; row < trainingRows; row++) pairs[2 * row + 1] = gradients[row] * scale;
    const leastWeight = Math.max(1, minChildWeight * this.#weightScale);
    kernel.startTree(
      order.byteOffset,
      pairs.byteOffset,
      lambda * this.#weightScale,
      alpha * scale,
      leastWeight,
    );
  }

  #withSums(node: Node): Node {
    const { kernel, total } = this.#memory;
    kernel.sum(node.start, node.end, total.byteOffset);
    node.weight = total[0];
    node.gradient = total[1];
    return node;
  }

  /** Decides which nodes may split and where their histograms go. Returns those to be built from their rows. */
  #plan(level: Node[], depth: number): Node[] {
    const { best, kept } = this.#memory;
    const leastWeight = 2 * this.#settings.minChildWeight * this.#weightScale;
    best.fill(0, 0, 4 * level.length);
    level.forEach((node, index) => {
      if (node.end - node.start > 1 && node.weight >= leastWeight)
        node.best = best.byteOffset + index * bestBytes;
    });
    const built = level.filter((node) => !node.kept && (node.best || node.sibling?.best));
    for (const node of built) {
      const worthKeeping =
        node.best && depth + 1 < this.#settings.depth && node.end - node.start >= this.#leastKeptRows;
      if (!worthKeeping || this.#keptBytes === kept.length) continue;
      node.kept = kept.byteOffset + this.#keptBytes;
      this.#keptBytes += this.#nodeBytes;
    }
    return built;
  }

  #search(built: Node[], blocks: number): void {
    const { build, scan, selectBlock, subtract } = this.#memory.kernel;
    const lanes = this.#memory.lanes.byteOffset;
    const scratch = this.#memory.scratch.byteOffset;
    for (let block = 0; block < blocks; block++) {
      selectBlock(lanes, block);
      for (const { start, end, gradient, weight, kept, best, sibling } of built) {
        const histogram = kept ? kept + block * blockBytes : scratch;
        build(histogram, start, end);
        if (best) scan(histogram, gradient, weight, best);
        if (!sibling?.best) continue;
        subtract(sibling.kept + block * blockBytes, histogram);
        scan(sibling.kept + block * blockBytes, sibling.gradient, sibling.weight, sibling.best);
      }
    }
  }

  /** Applies the node's best split if it gains enough, and appends the children to `nodes`. */
  #split(node: Node, nodes: Node[]): void {
    const { kernel, best, lanes, spare } = this.#memory;
    const { lambda, alpha, gamma } = this.#settings;
    const at = (node.best - best.byteOffset) / 4;
    const ownScore = shrink(node.gradient / this.#gradientScale, alpha) ** 2 / (this.cover(node) + lambda);
    const gain = (this.#bestScores[at] * this.#weightScale) / this.#gradientScale ** 2 - ownScore;
    if (!(gain > Math.max(gamma, leastRelativeGain * ownScore))) return;

    const [lane, cut, missingSide] = [best[at + 1], best[at + 2], best[at + 3]];
    const bins = lanes[2 * lane];
    const middle = kernel.partition(node.start, node.end, bins, cut, missingSide === 1, spare.byteOffset);
    const left = newNode(node.start, middle, node.otherStart, 0);
    const right = newNode(middle, node.end, 0, node.otherEnd);
    const [smaller, larger] = middle - node.start < node.end - middle ? [left, right] : [right, left];
    this.#withSums(smaller);
    larger.gradient = node.gradient - smaller.gradient;
    larger.weight = node.weight - smaller.weight;
    if (node.kept && larger.end - larger.start >= this.#leastKeptRows) {
      larger.kept = node.kept;
      smaller.sibling = larger;
    }
    // With no missing value to learn from, one met later follows the majority.
    const missingLeft = missingSide < 0 ? left.weight > right.weight : missingSide === 1;
    left.otherEnd = kernel.partition(
      node.otherStart,
      node.otherEnd,
      bins,
      cut,
      missingLeft,
      spare.byteOffset,
    );
    right.otherStart = left.otherEnd;

    const column = this.#sample.columns[this.#columnOrder[lane]];
    const threshold = this.#binned.edges[column * edgesPerColumn + cut];
    node.split = { column, threshold, missingLeft, gain, child: nodes.length };
    nodes.push(left, right);
  }
}
