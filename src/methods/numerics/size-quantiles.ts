import { quantileOfSorted } from './summaries.ts';

/**
 * Returns a function that gives quantiles of the absolute values of `length` finite numbers, exactly as sorting them
 * would. It deals them into equally wide buckets, and sorts only the buckets in which a quantile lies.
 */
export function sizeQuantiles(length: number, levels: readonly number[]): (sample: Float64Array) => number[] {
  const ranks = levels.flatMap((level) =>
    [Math.floor, Math.ceil].map((round) => round(level * (length - 1))),
  );
  ranks.sort((one, other) => one - other);
  const sizes = new Float64Array(length);
  const buckets = new Int32Array(length);
  const ends = new Int32Array(length + 1);
  return (sample) => {
    let largest = 0;
    for (let index = 0; index < length; index++) {
      const size = Math.abs(sample[index]);
      if (size > largest) largest = size;
    }
    const scale = (length - 1) / largest;
    ends.fill(0);
    for (let index = 0; index < length; index++) {
      buckets[index] = Math.abs(sample[index]) * scale;
      ends[buckets[index] + 1]++;
    }
    // Each entry is its bucket's start at first, and moves on to its end as the bucket fills.
    for (let bucket = 1; bucket < length; bucket++) ends[bucket] += ends[bucket - 1];
    for (let index = 0; index < length; index++) sizes[ends[buckets[index]]++] = Math.abs(sample[index]);
    let bucket = -1;
    for (const rank of ranks) {
      if (bucket >= 0 && ends[bucket] > rank) continue;
      do bucket++;
      while (ends[bucket] <= rank);
      sizes.subarray(bucket > 0 ? ends[bucket - 1] : 0, ends[bucket]).sort();
    }
    return levels.map((level) => quantileOfSorted(sizes, level));
  };
}
