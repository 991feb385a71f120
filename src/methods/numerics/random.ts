/** A source of uniform numbers in [0, 1). */
export type Random = () => number;

/** The same seed and labels give the same stream (FNV-1a hash into Mulberry32); other labels give unrelated ones. */
export function seededRandom(seed: number, ...labels: (string | number)[]): Random {
  const text = [seed, ...labels].join('/');
  let state = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Standard normal, by the Box-Muller transform. */
export function randomNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** In place (Fisher-Yates). */
export function shuffle(order: Int32Array, random: Random): Int32Array {
  for (let at = order.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    const held = order[at];
    order[at] = order[other];
    order[other] = held;
  }
  return order;
}
