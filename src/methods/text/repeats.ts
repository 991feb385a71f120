import type { TermBlock } from '../../domain/collection.ts';

export const SIGNATURE_LENGTH = 64;
/** The share of their three-word runs that two documents must have in common (Jaccard index). */
const LEAST_SIMILARITY = 0.7;
/** Documents are compared if they agree on one of these parts of a signature. The whole finds every exact repeat. */
const BANDS = [
  { start: 0, end: SIGNATURE_LENGTH },
  ...Array.from({ length: 12 }, (_, band) => ({ start: 4 * band, end: 4 * band + 4 })),
];

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x85ebca6b);
  const mixed = Math.imul(product ^ (product >>> 15), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

/** One-permutation MinHash: each run of three terms falls in one bin, which keeps its extreme hash. An empty bin is 0. */
export function signaturesOf({ termIds, offsets, sequence }: TermBlock): Uint16Array {
  const signatures = new Uint16Array((offsets.length - 1) * SIGNATURE_LENGTH);
  const hashes = termIds.map((id) => mix(1, id));
  for (let document = 0; document < offsets.length - 1; document++) {
    let last = 0;
    let lastTwo = 0;
    for (let at = offsets[document]; at < offsets[document + 1]; at++) {
      const term = hashes[sequence[at]];
      const hash = mix(lastTwo, term);
      lastTwo = mix(Math.imul(last, 31), term);
      last = term;
      const bin = document * SIGNATURE_LENGTH + (hash & (SIGNATURE_LENGTH - 1));
      signatures[bin] = Math.max(signatures[bin], hash >>> 16 || 1);
    }
  }
  return signatures;
}

/** Links each document to the first that it repeats. Only firsts are compared with, so likeness never forms a chain. */
export class Repeats {
  readonly #ids: number[] = [];
  #signatures = new Uint16Array(1024 * SIGNATURE_LENGTH);
  /** For each band, an open-addressed table of rows of `#signatures`, counted from 1. */
  #tables = BANDS.map(() => new Int32Array(2048));

  /** The slot of the first row that agrees with this one on the band, or else a free slot. */
  #slot(row: number, band: number): number {
    const { start, end } = BANDS[band];
    const signatures = this.#signatures;
    const table = this.#tables[band];
    const own = row * SIGNATURE_LENGTH;
    let hash = 1;
    for (let bin = start; bin < end; bin++) hash = mix(hash, signatures[own + bin]);
    for (; ; hash++) {
      const slot = hash & (table.length - 1);
      if (table[slot] === 0) return slot;
      const other = (table[slot] - 1) * SIGNATURE_LENGTH;
      let bin = start;
      while (bin < end && signatures[own + bin] === signatures[other + bin]) bin++;
      if (bin === end) return slot;
    }
  }

  #similarity(row: number, otherRow: number): number {
    let shared = 0;
    let filled = 0;
    for (let bin = 0; bin < SIGNATURE_LENGTH; bin++) {
      const one = this.#signatures[row * SIGNATURE_LENGTH + bin];
      const other = this.#signatures[otherRow * SIGNATURE_LENGTH + bin];
      if (one === 0 && other === 0) continue;
      filled++;
      if (one === other) shared++;
    }
    return shared / filled;
  }

  #index(row: number): void {
    this.#tables.forEach((table, band) => void (table[this.#slot(row, band)] ||= row + 1));
  }

  #grow(): void {
    const signatures = new Uint16Array(2 * this.#signatures.length);
    signatures.set(this.#signatures);
    this.#signatures = signatures;
    this.#tables = this.#tables.map(({ length }) => new Int32Array(2 * length));
    for (const row of this.#ids.keys()) this.#index(row);
  }

  #originalOf(id: number, signature: Uint16Array): number {
    const row = this.#ids.length;
    if (row * SIGNATURE_LENGTH === this.#signatures.length) this.#grow();
    this.#signatures.set(signature, row * SIGNATURE_LENGTH);
    for (let band = 0; band < BANDS.length; band++) {
      const other = this.#tables[band][this.#slot(row, band)] - 1;
      if (other >= 0 && this.#similarity(row, other) >= LEAST_SIMILARITY) return this.#ids[other];
    }
    this.#ids.push(id);
    this.#index(row);
    return id;
  }

  /** Adds documents with consecutive ids, and gives the id of each one's original. */
  add(firstId: number, signatures: Uint16Array): Int32Array {
    return Int32Array.from({ length: signatures.length / SIGNATURE_LENGTH }, (_, index) =>
      this.#originalOf(
        firstId + index,
        signatures.subarray(index * SIGNATURE_LENGTH, (index + 1) * SIGNATURE_LENGTH),
      ),
    );
  }
}
