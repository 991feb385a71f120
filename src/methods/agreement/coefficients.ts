/** How many people labelled one article, and how many of them gave it the label. */
export interface Tally {
  coders: number;
  yes: number;
}

/** Nominal, for yes or no: 1 − (n − 1) Σ yes·no / (coders − 1) / (all yes · all no). Null without variation. */
export function krippendorffAlpha(tallies: Iterable<Tally>): number | null {
  let [values, allYes, differing] = [0, 0, 0];
  for (const { coders, yes } of tallies) {
    if (coders < 2) continue;
    values += coders;
    allYes += yes;
    differing += (yes * (coders - yes)) / (coders - 1);
  }
  const expected = allYes * (values - allYes);
  return expected === 0 ? null : 1 - ((values - 1) * differing) / expected;
}

/** Of the articles that two people share, how many each of them, and both, gave the label. */
export interface PairTally {
  shared: number;
  first: number;
  second: number;
  both: number;
}

/** 1 − observed / expected disagreement. Null without variation. */
export function cohenKappa({ shared, first, second, both }: PairTally): number | null {
  const expected = first * (shared - second) + second * (shared - first);
  return expected === 0 ? null : 1 - (shared * (first + second - 2 * both)) / expected;
}
