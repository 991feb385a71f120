import type { Day } from '../../domain/day.ts';
import type { Scoring } from '../../domain/interventions.ts';
import { Refusal } from '../../domain/refusal.ts';
import { seededRandom } from '../numerics/random.ts';
import { predictBlended } from './blend.ts';
import { forwardDivision, hasChange, keepSidesApart, randomDivision } from './division.ts';
import { marksOf, type Division, type News, type Panel } from './panel.ts';
import { predictFromTopics } from './transfer.ts';

export const MODEL_TITLES: Record<string, string> = {
  default: 'Text, country and recent history (default)',
  'no-text': 'No text: country and recent history',
  'next-week': 'The default, one week ahead',
  'zero-shot-eta': 'Zero-shot, from the week’s topics',
  'fine-tuned-eta': 'Fine-tuned, from the week’s topics',
  'from-scratch-eta': 'From scratch, from the week’s topics',
  'zero-shot-documents': 'Zero-shot, averaged over articles',
  'fine-tuned-documents': 'Fine-tuned, averaged over articles',
  'from-scratch-documents': 'From scratch, averaged over articles',
  'random-eta-alpha-omega': 'Random topics, embeddings and weights',
  'random-eta-omega': 'Random topics and weights',
  'random-omega': 'Random weights',
};

function predictDefaults(panel: Panel, news: News | undefined, division: Division) {
  return new Map([
    ['default', predictBlended(panel, news, division)],
    ['no-text', predictBlended(panel, undefined, division)],
    ['next-week', predictBlended(panel, news, { ...division, hindsight: false }, 1)],
  ]);
}

/**
 * One seed's split and every model's predictions. Without `firstTestWeek` the split is random. A forward split is the
 * same for every seed, so it takes the `earlier` seed's predictions where nothing is drawn.
 */
export function runTrial(
  panel: Panel,
  whole: News | undefined,
  settings: { firstTestWeek?: Day; scoring: Scoring; seed: number },
  earlier?: ReturnType<typeof predictDefaults>,
) {
  const { firstTestWeek, scoring, seed } = settings;
  const division =
    firstTestWeek === undefined
      ? randomDivision(panel, seededRandom(seed, 'split'))
      : forwardDivision(panel, whole, firstTestWeek);
  if (![division.train, division.test].every((cells) => cells.some((cell) => hasChange(panel, cell))))
    throw new Refusal(
      'Both the training and the test part need recorded measures. Widen the dates or the countries, or move the split.',
    );
  const news = whole && keepSidesApart(panel, whole, division);
  const defaults = earlier && !division.hindsight ? earlier : predictDefaults(panel, news, division);
  const predictions = new Map([
    ...defaults,
    ...(news ? predictFromTopics(panel, news, division, seededRandom(seed, 'baselines')) : []),
  ]);
  const isScored = (cell: number) => scoring === 'all' || hasChange(panel, cell);
  const cells = division.test.filter(isScored);
  const scoredOf = (rows: Float64Array[]) =>
    Float64Array.from(rows.flatMap((row, at) => (isScored(division.test[at]) ? [...row] : [])));
  return {
    division,
    defaults,
    places: cells.map((cell) => Math.floor(cell / panel.weeks.length)),
    marks: Uint8Array.from(cells.flatMap((cell) => [...marksOf(panel, cell)])),
    scores: new Map([...predictions].map(([name, rows]) => [name, scoredOf(rows)])),
  };
}
