import type { TopicWords, WeightedWord } from '../../domain/topics.ts';

/** Below this cosine, two topics share little but common words. */
const LEAST_SIMILARITY = 0.3;

function cosine(left: WeightedWord[], right: WeightedWord[]): number {
  const weights = new Map(left.map(({ word, weight }) => [word, weight]));
  const length = (list: WeightedWord[]) => Math.hypot(...list.map(({ weight }) => weight));
  return (
    right.reduce((total, { word, weight }) => total + weight * (weights.get(word) ?? 0), 0) /
    length(left) /
    length(right)
  );
}

/** Pairs topics one to one by their distinctive words, the most alike first. A topic like none is left out. */
export function matchTopics(before: TopicWords[], after: TopicWords[]) {
  const pairs = after
    .flatMap(({ id, distinctive }) =>
      before.map((earlier) => ({
        id,
        earlierId: earlier.id,
        similarity: cosine(earlier.distinctive, distinctive),
      })),
    )
    .filter(({ similarity }) => similarity >= LEAST_SIMILARITY)
    .sort((a, b) => b.similarity - a.similarity);
  const matches: typeof pairs = [];
  for (const pair of pairs)
    if (!matches.some(({ id, earlierId }) => id === pair.id || earlierId === pair.earlierId))
      matches.push(pair);
  return matches.sort((a, b) => a.id - b.id);
}
