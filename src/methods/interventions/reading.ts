import { sum } from '../numerics/summaries.ts';
import {
  marksOf,
  upTo,
  type Article,
  type Division,
  type LabelledArticle,
  type News,
  type Panel,
} from './panel.ts';
import {
  blankModel,
  denseRow,
  fitPooled,
  logitOf,
  predictBag,
  type PooledModel,
  type Row,
} from './pooled.ts';

const TELLING_WORDS = 40;
const FOLDS = 3;
/** Before any training, a word of a label's definition raises its log odds by this much for each unit of TF-IDF. */
const DEFINITION_WEIGHT = 4;
const WEEK_PENALTY = 0.3;
const ARTICLE_PENALTY = 0.05;
const TOPIC_PENALTY = 0.3;

/** Each article's most telling words by TF-IDF, with the frequencies of the `known` articles alone. */
function wordRows(news: News, known: Article[]): (article: Article) => Row {
  const documents = new Int32Array(news.vocabulary);
  for (const { words } of known)
    for (let at = 0; at < words.columns.length; at++) documents[words.columns[at]]++;
  const rows = new Map<Article, Row>();
  return (article) => {
    if (!rows.has(article)) {
      const { columns, values } = article.words;
      const scores = Array.from(
        columns,
        (word, at) => (1 + Math.log(values[at])) * (1 + Math.log((known.length + 1) / (documents[word] + 1))),
      );
      const kept = upTo(scores.length)
        .filter((at) => documents[columns[at]] > 0)
        .sort((one, other) => scores[other] - scores[one])
        .slice(0, TELLING_WORDS);
      const length = Math.hypot(...kept.map((at) => scores[at]));
      rows.set(article, {
        columns: Int32Array.from(kept, (at) => columns[at]),
        values: Float32Array.from(kept, (at) => scores[at] / length),
      });
    }
    return rows.get(article)!;
  };
}

/** A model that knows only the labels' definitions. A word in several definitions counts for less. */
function definitionModel({ labelWords, vocabulary }: News): PooledModel {
  const labels = labelWords.length;
  const weights = new Float64Array(vocabulary * labels);
  labelWords.forEach((words, label) => {
    for (const word of words)
      weights[word * labels + label] =
        DEFINITION_WEIGHT / labelWords.filter((other) => other.includes(word)).length;
  });
  return { pooling: 'odds', weights, biases: new Float64Array(labels).fill(-3) };
}

/**
 * Fits one model for even weeks and one for odd weeks, each without the articles that appeared in such weeks. So people's
 * labels on a week's articles are never an input for that week. A week without any is read by a model of them all.
 */
export function fitApartFromWeek<Model>(
  panel: Panel,
  labelled: LabelledArticle[],
  fit: (articles: LabelledArticle[]) => Model,
): (cell: number) => Model {
  const parityOf = (week: number) => Math.abs((week - panel.weeks[0]) / 7) % 2;
  const labelledWeeks = new Set(labelled.flatMap(({ appearances }) => appearances.map(({ week }) => week)));
  const models = new Map<number | undefined, Model>();
  return (cell) => {
    const own = panel.weeks[cell % panel.weeks.length];
    const parity = labelledWeeks.has(own) ? parityOf(own) : undefined;
    if (!models.has(parity))
      models.set(
        parity,
        fit(labelled.filter(({ appearances }) => appearances.every(({ week }) => parityOf(week) !== parity))),
      );
    return models.get(parity)!;
  };
}

function fitArticleModels(panel: Panel, news: News, rowOf: (article: Article) => Row) {
  return fitApartFromWeek(panel, news.labelled, (articles) =>
    fitPooled(
      definitionModel(news),
      articles.map((article) => [rowOf(article)]),
      articles.map(({ marks }) => marks),
      ARTICLE_PENALTY,
    ),
  );
}

/** A cell's articles, or those of `lead` weeks before. */
export const articlesRead = ({ weeks }: Panel, { articles }: News, cell: number, lead: 0 | 1) =>
  cell % weeks.length < lead ? [] : articles[cell - lead];

/** A cell's inputs from the words and topics of the articles read for it, by label. */
export function textInputs(panel: Panel, news: News, { train }: Division, lead: 0 | 1) {
  const articlesOf = (cell: number) => articlesRead(panel, news, cell, lead);
  const rowOf = wordRows(news, [...train.flatMap(articlesOf), ...news.labelled]);
  const bagOf = (cell: number) => articlesOf(cell).map(rowOf);
  const definitions = definitionModel(news);
  const withNews = train.filter((cell) => articlesOf(cell).length > 0);
  // Roots of the week's mean shares: few inputs of even variance, which a few weeks are enough to learn from.
  const topicsOf = (cell: number) => [
    denseRow(
      upTo(news.topics).map((topic) =>
        Math.sqrt(
          sum(articlesOf(cell).map(({ mixture }) => mixture[topic])) / (articlesOf(cell).length || 1),
        ),
      ),
    ),
  ];
  const fit = (cells: number[]) => {
    const marks = cells.map((cell) => marksOf(panel, cell));
    return {
      words: fitPooled(definitions, cells.map(bagOf), marks, WEEK_PENALTY),
      topics: fitPooled(blankModel(panel, news), cells.map(topicsOf), marks, TOPIC_PENALTY),
    };
  };
  // A training cell is read by a model that has not learnt from it, or the joined model would trust the text too much.
  const folds = new Map(withNews.map((cell, index) => [cell, index % FOLDS]));
  const held = upTo(FOLDS).map((fold) => fit(withNews.filter((cell) => folds.get(cell) !== fold)));
  const whole = fit(withNews);
  const taught = news.labelled.length > 0 ? fitArticleModels(panel, news, rowOf) : undefined;
  return (cell: number): number[][] => {
    const bag = bagOf(cell);
    const { words, topics } = folds.has(cell) ? held[folds.get(cell)!] : whole;
    const readings = [
      ...[words, definitions, ...(taught ? [taught(cell)] : [])].map((model) => predictBag(model, bag)),
      predictBag(topics, topicsOf(cell)),
    ];
    const present = Math.min(1, bag.length);
    return panel.labels.map((_, label) => [
      present,
      Math.log1p(bag.length),
      ...readings.map((reading) => present * logitOf(reading[label])),
    ]);
  };
}

/** Each article's probabilities, to rank a week's articles: from people's labels if there are any, else from the records. */
export function articleReader(panel: Panel, news: News, train: number[]) {
  const rowOf = wordRows(news, [...news.articles.flat(), ...news.labelled]);
  const taught = news.labelled.length > 0 ? fitArticleModels(panel, news, rowOf) : undefined;
  const cells = taught ? [] : train.filter((cell) => news.articles[cell].length > 0);
  const learnt = fitPooled(
    definitionModel(news),
    cells.map((cell) => news.articles[cell].map(rowOf)),
    cells.map((cell) => marksOf(panel, cell)),
    WEEK_PENALTY,
  );
  return (article: Article, cell: number) => predictBag(taught?.(cell) ?? learnt, [rowOf(article)]);
}
