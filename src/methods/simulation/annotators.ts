import { seededRandom } from '../numerics/random.ts';
import type { SimulatedArticle } from './news.ts';

/** Each with the chance of overlooking a measure. */
const ANNOTATORS = [
  ['Simulated annotator A', 0.04],
  ['Simulated annotator B', 0.08],
  ['Simulated annotator C', 0.15],
] as const;

/** Labels that lie close to another, which is chosen instead with the chance below. */
const MISTAKEN_FOR: Partial<Record<string, string>> = {
  'Individual measures': 'Environmental measures',
  'Stay-at-home order': 'Gatherings, businesses and services',
};
const CONFUSION = 0.3;

/** What each simulated annotator makes of an article: its true measures, less some oversights and confusions. */
export function simulateVotes(
  { givenId, measures }: SimulatedArticle,
  seed: number,
): { annotator: string; labels: string[] }[] {
  return ANNOTATORS.map(([annotator, oversight]) => {
    const random = seededRandom(seed, annotator, givenId);
    const labels = measures
      .filter(() => random() >= oversight)
      .map((measure) => (random() < CONFUSION && MISTAKEN_FOR[measure]) || measure);
    return { annotator, labels: [...new Set(labels)] };
  });
}
