import type { InterventionTimeline } from '../../domain/interventions.ts';
import type { Progress } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { readablePenalty } from '../classify/topic-classifier.ts';
import { predictBlended } from './blend.ts';
import { hasChange } from './division.ts';
import { cellsOf, upTo, type News, type Panel } from './panel.ts';
import { blankModel, denseRow } from './pooled.ts';
import { articleReader } from './reading.ts';
import { transferredModel, tuned } from './transfer.ts';

const FOLDS = 4;
const SHOWN_ARTICLES = 5;

/** The panel's last week is the one to come. Every other week is predicted by a model that did not learn from it. */
export function buildTimeline(panel: Panel, news: News | undefined, report: Progress) {
  const [weeks, labels] = [panel.weeks.length, panel.labels.length];
  const isComing = (cell: number) => cell % weeks === weeks - 1;
  const cells = cellsOf(panel);
  const past = cells.filter((cell) => !isComing(cell));
  const tracked = past.filter((cell) => panel.tracked[cell]);
  const hasRecords = tracked.some((cell) => hasChange(panel, cell));
  if (!hasRecords && !news?.labelled.length)
    throw new Refusal(
      'No measure is recorded in these places and weeks. Widen the dates or the countries, or train on labelled documents.',
    );
  const read = news && articleReader(panel, news, tracked);
  const probabilities = cells.map((): ArrayLike<number> => new Float64Array(labels).fill(NaN));
  /** [cell][label]: the articles that speak most for the label, each with its probability. */
  const articles = past.map((cell) => {
    const readings =
      news?.articles[cell].map((article) => ({ id: article.id, byLabel: read!(article, cell) })) ?? [];
    const ranked = upTo(readings.length && labels).map((label) =>
      readings
        .map(({ id, byLabel }) => [id, Number(byLabel[label].toFixed(4))])
        .sort((one, other) => other[1] - one[1])
        .slice(0, SHOWN_ARTICLES),
    );
    if (!hasRecords && readings.length > 0) probabilities[cell] = ranked.map(([best]) => best[1]);
    return ranked;
  });
  for (const fold of upTo(hasRecords ? FOLDS : 0)) {
    report(fold / (FOLDS + 1));
    const isHeld = (cell: number) => (cell % weeks) % FOLDS === fold;
    const division = {
      train: tracked.filter((cell) => !isHeld(cell)),
      test: past.filter(isHeld),
      hindsight: false,
    };
    if (division.train.length > 0)
      predictBlended(panel, news, division).forEach((row, at) => (probabilities[division.test[at]] = row));
  }
  report(FOLDS / (FOLDS + 1));
  const next = hasRecords
    ? predictBlended(panel, news, { train: tracked, test: cells.filter(isComing), hindsight: false }, 1)
    : undefined;
  const model: InterventionTimeline['model'] = !news ? 'no-text' : hasRecords ? 'default' : 'zero-shot';
  return {
    model,
    probabilities: past.flatMap((cell) => Array.from(probabilities[cell])),
    next: next?.flatMap((row) => [...row]),
    articles,
    topicWeights: news ? topicWeights(panel, news, tracked) : [],
    past,
  };
}

/** Figure 7's weights, as [topic][label]. Shares add up to 1, so each is given as its distance from the topics' mean. */
function topicWeights(panel: Panel, news: News, tracked: number[]): number[] {
  const labels = panel.labels.length;
  const start =
    news.labelled.length > 0
      ? transferredModel(panel, news, news.labelled, readablePenalty(news.labelled.length))
      : blankModel(panel, news);
  const { weights } = tuned(panel, start, tracked, (cell) =>
    news.articles[cell].length > 0 ? [denseRow(news.courses[cell])] : [],
  );
  const centres = upTo(labels).map(
    (label) =>
      upTo(news.topics).reduce((total, topic) => total + weights[topic * labels + label], 0) / news.topics,
  );
  return Array.from(weights, (weight, at) => weight - centres[at % labels]);
}
