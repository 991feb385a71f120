import type { Day } from '../../domain/day.ts';
import { compareNames } from '../../domain/words.ts';
import { predictBlended } from './blend.ts';
import { hasChange } from './division.ts';
import { cellsOf, marksOf, type News, type Panel } from './panel.ts';
import { articleReader } from './reading.ts';

/** A tracker with no record for longer than this has stopped, and its silence does not mean "no change". */
const LONGEST_SILENCE_DAYS = 56;

const weekOf = ({ weeks }: Panel, cell: number) => weeks[cell % weeks.length];

const labelsWhere = ({ labels }: Panel, isKept: (label: number) => boolean) =>
  [...labels.keys()].filter(isKept).sort((one, other) => compareNames(labels[one], labels[other]));

/** The panel with the labels and the tracker's coverage that the records up to `until` alone would give it. */
export function panelAsOf(panel: Panel, until: Day): Panel {
  const cells = cellsOf(panel);
  const changed = cells.filter((cell) => weekOf(panel, cell) <= until && hasChange(panel, cell));
  const kept = labelsWhere(panel, (label) => changed.some((cell) => marksOf(panel, cell)[label]));
  const weeks = [...new Set(changed.map((cell) => weekOf(panel, cell)))];
  const [first, last] = [Math.min(...weeks), Math.max(...weeks)];
  const end = until - last > LONGEST_SILENCE_DAYS ? last : Infinity;
  return {
    ...panel,
    labels: kept.map((label) => panel.labels[label]),
    tracked: Uint8Array.from(cells, (cell) =>
      Number(weekOf(panel, cell) >= first && weekOf(panel, cell) <= end),
    ),
    recorded: Uint8Array.from(cells.flatMap((cell) => kept.map((label) => marksOf(panel, cell)[label]))),
  };
}

/** For a panel without records: only the labels that the labelled articles bear, which later articles cannot add to. */
export function withLabelsInUse(panel: Panel, news: News): { panel: Panel; news: News } {
  const kept = labelsWhere(panel, (label) => news.labelled.some(({ marks }) => marks[label]));
  return {
    panel: { ...panel, labels: kept.map((label) => panel.labels[label]) },
    news: {
      ...news,
      labelWords: kept.map((label) => news.labelWords[label]),
      labelled: news.labelled.map((article) => ({
        ...article,
        marks: Uint8Array.from(kept, (label) => article.marks[label]),
      })),
    },
  };
}

/**
 * By cell, each label's probability from a model that learnt from no week after `until`. Without records it rests on
 * labelled articles, and a cell with no news has none.
 */
export function predictForward(
  panel: Panel,
  news: News | undefined,
  until: Day,
): (Float64Array | undefined)[] {
  const cells = cellsOf(panel);
  const train = cells.filter((cell) => panel.tracked[cell] && weekOf(panel, cell) <= until);
  if (train.length > 0) return predictBlended(panel, news, { train, test: cells, hindsight: false });
  if (!news?.labelled.length) return [];
  // The words' frequencies, too, come from the early weeks alone.
  const early = news.articles.map((own, cell) => (weekOf(panel, cell) <= until ? own : []));
  const read = articleReader(panel, { ...news, articles: early }, []);
  return cells.map((cell) => {
    const readings = news.articles[cell].map((article) => read(article, cell));
    if (readings.length === 0) return undefined;
    return Float64Array.from(panel.labels, (_, label) => Math.max(...readings.map((own) => own[label])));
  });
}
