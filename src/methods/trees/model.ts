/** A table stored column by column: row r of column c is `values[c * rows + r]`. NaN and ±∞ are missing. */
export interface Features {
  values: Float32Array;
  rows: number;
  columns: number;
}

/** Fitted trees as plain arrays with one entry per node. It survives JSON and structured cloning. */
export interface TreeModel {
  /** The width of the table it was fitted on. */
  columns: number;
  /** The starting prediction of each output: one for the mean, or one per quantile level. */
  base: number[];
  /** Each tree's first node. */
  roots: number[];
  /** The column a node splits on, or -1 for a leaf. */
  column: number[];
  /** Values at or below it go left. */
  threshold: number[];
  missingLeft: boolean[];
  /** The left child; the right child follows it. For a leaf, where its outputs start in `leafValues`. */
  child: number[];
  /** The split's reduction of the regularised loss. */
  gain: number[];
  /** The weight of the training rows that reached the node. */
  cover: number[];
  /** What each leaf adds to each output, the learning rate included. */
  leafValues: number[];
}

export function goesLeft({ threshold, missingLeft }: TreeModel, node: number, value: number): boolean {
  return Number.isFinite(value) ? value <= threshold[node] : missingLeft[node];
}

/** Predictions row by row: output k of row r is at `r * outputs + k`. Quantiles come sorted, so never cross. */
export function predictTrees(model: TreeModel, { values, rows, columns }: Features): Float64Array {
  if (columns !== model.columns)
    throw new RangeError(`The trees were fitted on ${model.columns} columns, not ${columns}.`);
  const { base, roots, column, child, leafValues } = model;
  const outputs = base.length;
  const predicted = new Float64Array(rows * outputs);
  for (let row = 0; row < rows; row++) predicted.set(base, row * outputs);
  for (const root of roots)
    for (let row = 0; row < rows; row++) {
      let node = root;
      while (column[node] >= 0) {
        node = child[node] + (goesLeft(model, node, values[column[node] * rows + row]) ? 0 : 1);
      }
      for (let output = 0; output < outputs; output++)
        predicted[row * outputs + output] += leafValues[child[node] + output];
    }
  if (outputs > 1)
    for (let row = 0; row < rows; row++) predicted.subarray(row * outputs, (row + 1) * outputs).sort();
  return predicted;
}

/** The total gain of the splits on each column. */
export function gainImportance({ columns, column, gain }: TreeModel): Float64Array {
  const importance = new Float64Array(columns);
  column.forEach((index, node) => {
    if (index >= 0) importance[index] += gain[node];
  });
  return importance;
}
