import { NONE, type Corpus } from '../../domain/corpus.ts';
import { batchOf, loadBatch, MOST_IN_BATCH, weekInputs, type Network } from './network.ts';
import { slices } from './split.ts';

/** ζ², the variance of η's step from one week to the next. */
export const WALK_VARIANCE = 0.005;

/**
 * A place in a week that has documents. Empty weeks are integrated out of the walk, which leaves one longer
 * step. Documents without a place share one walk, and each place's undated ones have a cell of their own.
 */
export interface Cell {
  placeId: number;
  week: number;
  documents: number;
  /** Whether the cell before it in the list is the previous one of its walk. */
  continues: boolean;
  priorVariance: number;
  /** The logit of the Kalman filter's gain, which the LSTM corrects. */
  gain: number;
}

export interface Cells {
  list: Cell[];
  /** For every document of the corpus: its walk's latest cell up to its week, or −1. */
  ofDocument: Int32Array;
  /** [cell][input] */
  inputs: Float32Array;
}

function listCells({ placeIds, weeks }: Corpus, documents: Int32Array): Omit<Cells, 'inputs'> {
  const places = new Map<number, Map<number, { documents: number; cell: number }>>();
  const slots = Array.from(placeIds, (placeId, document) => {
    const own = places.get(placeId) ?? new Map<number, { documents: number; cell: number }>();
    const slot = own.get(weeks[document]) ?? { documents: 0, cell: -1 };
    places.set(placeId, own.set(weeks[document], slot));
    return slot;
  });
  for (const document of documents) slots[document].documents++;
  const list: Cell[] = [];
  for (const [placeId, own] of places) {
    let previous: Cell | undefined;
    let variance = 0;
    for (const [week, slot] of [...own].sort(([a], [b]) => a - b)) {
      if (previous?.week === NONE) previous = undefined;
      if (slot.documents > 0) {
        const priorVariance = previous ? (WALK_VARIANCE * (week - previous.week)) / 7 : 1;
        variance = priorVariance + (previous ? variance : 0);
        const odds = variance * slot.documents;
        variance /= 1 + odds;
        previous = {
          placeId,
          week,
          documents: slot.documents,
          continues: !!previous,
          priorVariance,
          gain: Math.log(odds),
        };
        list.push(previous);
      }
      if (previous) slot.cell = list.length - 1;
    }
  }
  return { list, ofDocument: Int32Array.from(slots, (slot) => slot.cell) };
}

/** The cells of `documents`, with the logarithm of each one's mean word frequencies, projected. */
export function* readCells(network: Network, corpus: Corpus, documents: Int32Array): Generator<void, Cells> {
  const { list, ofDocument } = listCells(corpus, documents);
  const { algebra, theta, width } = network;
  const { topics } = network.shape;
  const stride = weekInputs(topics);
  const inputs = new Float32Array(list.length * stride);
  for (const batch of slices(documents, MOST_IN_BATCH)) {
    loadBatch(network, corpus, batch);
    algebra.gather(batchOf(network, network.shares), network.projection, width, theta);
    batch.forEach((document, row) => {
      for (let topic = 0; topic < topics; topic++)
        inputs[ofDocument[document] * stride + topic] += theta[row * width + topic];
    });
    yield;
  }
  list.forEach((cell, index) => {
    const own = inputs.subarray(index * stride);
    for (let topic = 0; topic < topics; topic++)
      own[topic] = Math.log((topics * own[topic]) / cell.documents + 0.05);
    own.set([Math.log(cell.documents) / 4, Math.log(cell.priorVariance / WALK_VARIANCE) / 4], topics);
  });
  return { list, ofDocument, inputs };
}
