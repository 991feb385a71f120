import type { InterventionTimeline } from '../../domain/interventions.ts';
import { Refusal } from '../../domain/refusal.ts';
import { readablePenalty } from '../classify/topic-classifier.ts';
import { hasChange } from './division.ts';
import { cellsOf, upTo, type Division, type News, type Panel } from './panel.ts';
import { blankModel, denseRow } from './pooled.ts';
import { articleReader } from './reading.ts';
import { transferredModel, tuned } from './transfer.ts';

const FOLDS = 4;
const SHOWN_ARTICLES = 5;

/** The panel's last week is the one to come. */
function cellsByRole(panel: Panel) {
  const weeks = panel.weeks.length;
  const isComing = (cell: number) => cell % weeks === weeks - 1;
  const past = cellsOf(panel).filter((cell) => !isComing(cell));
  const tracked = past.filter((cell) => panel.tracked[cell]);
  const hasRecords = tracked.some((cell) => hasChange(panel, cell));
  return { past, coming: cellsOf(panel).filter(isComing), tracked, hasRecords };
}

/** One fit of the default, which needs no other. */
export interface TimelinePart {
  division: Division;
  lead: 0 | 1;
}

/** The week to come, and folds of the others, so that each is predicted by a model that did not learn from it. None without records. */
export function timelineParts(panel: Panel, news: News | undefined): TimelinePart[] {
  const { past, coming, tracked, hasRecords } = cellsByRole(panel);
  if (!hasRecords && !news?.labelled.length)
    throw new Refusal(
      'No measure is recorded in these places and weeks. Widen the dates or the countries, or train on labelled documents.',
    );
  if (!hasRecords) return [];
  const folds = upTo(FOLDS).map((fold): TimelinePart => {
    const isHeld = (cell: number) => (cell % panel.weeks.length) % FOLDS === fold;
    const train = tracked.filter((cell) => !isHeld(cell));
    return { division: { train, test: past.filter(isHeld), hindsight: false }, lead: 0 };
  });
  return [
    { division: { train: tracked, test: coming, hindsight: false }, lead: 1 },
    ...folds.filter(({ division }) => division.train.length > 0),
  ];
}

/** `predicted` holds the parts' probabilities, by cell. */
export function buildTimeline(panel: Panel, news: News | undefined, predicted: Map<number, Float64Array>) {
  const labels = panel.labels.length;
  const { past, coming, tracked, hasRecords } = cellsByRole(panel);
  const read = news && articleReader(panel, news, tracked);
  const probabilities = cellsOf(panel).map(
    (cell): ArrayLike<number> => predicted.get(cell) ?? new Float64Array(labels).fill(NaN),
  );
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
  const model: InterventionTimeline['model'] = !news ? 'no-text' : hasRecords ? 'default' : 'zero-shot';
  return {
    model,
    probabilities: past.flatMap((cell) => Array.from(probabilities[cell])),
    next: hasRecords ? coming.flatMap((cell) => Array.from(probabilities[cell])) : undefined,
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
