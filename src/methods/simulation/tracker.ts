import type { Day } from '../../domain/day.ts';
import { seededRandom } from '../numerics/random.ts';
import type { SimulatedArticle } from './news.ts';

const MISSED = 0.15;
/** A tracker dates a measure by the day it takes effect, which is up to this many days before the article. */
const LONGEST_LEAD = 3;

/** The measures in the news, as a simulated tracker records them. */
export function simulateTracker(
  articles: SimulatedArticle[],
  seed: number,
): { day: Day; place: string; measure: string }[] {
  const random = seededRandom(seed, 'tracker');
  return articles.flatMap(({ day, place, measures }) =>
    measures
      .filter(() => random() >= MISSED)
      .map((measure) => ({ day: day - Math.floor(random() * (LONGEST_LEAD + 1)), place, measure })),
  );
}
