import { fitTopicClassifier } from '../classify/topic-classifier.ts';
import { randomNormal, type Random } from '../numerics/random.ts';
import { sum } from '../numerics/summaries.ts';
import { marksOf, upTo, type Division, type LabelledArticle, type News, type Panel } from './panel.ts';
import { blankModel, denseRow, fitPooled, predictBag, type PooledModel, type Row } from './pooled.ts';
import { fitApartFromWeek } from './reading.ts';

const PENALTY = 0.03;

// σ(ηαω + b) is linear in the topics' shares, so these models hold the product αω, as [topic][label].

/** Stage 2's classifier. */
export function transferredModel(
  panel: Panel,
  news: News,
  articles: LabelledArticle[],
  penalty?: number,
): PooledModel {
  const [model, labels] = [blankModel(panel, news), panel.labels.length];
  if (articles.length === 0) return model;
  const mixtures = Float32Array.from(articles.flatMap(({ mixture }) => [...mixture]));
  const marks = articles.flatMap(({ marks }) => [...marks]);
  const { topicWeights, bias } = fitTopicClassifier(
    { mixtures, embeddings: news.embeddings },
    marks,
    labels,
    { penalty },
  );
  return {
    ...model,
    weights: model.weights.map((_, at) => topicWeights[at % labels][Math.floor(at / labels)]),
    biases: Float64Array.from(bias),
  };
}

function randomModel(panel: Panel, news: News, alpha: Float32Array, random: Random): PooledModel {
  const [{ weights, biases }, { dimensions }] = [blankModel(panel, news), news.embeddings];
  // Scaled so that the logits stay where σ tells them apart.
  const omega = panel.labels.map(() =>
    upTo(dimensions).map(() => randomNormal(random) / Math.sqrt(dimensions)),
  );
  return {
    pooling: 'mean',
    weights: weights.map((_, at) =>
      sum(
        omega[at % biases.length].map(
          (weight, dimension) => weight * alpha[Math.floor(at / biases.length) * dimensions + dimension],
        ),
      ),
    ),
    biases: biases.map(() => randomNormal(random)),
  };
}

export function tuned(
  panel: Panel,
  start: PooledModel,
  cells: number[],
  bagOf: (cell: number) => Row[],
): PooledModel {
  const seen = cells.filter((cell) => bagOf(cell).length > 0);
  return fitPooled(
    start,
    seen.map(bagOf),
    seen.map((cell) => marksOf(panel, cell)),
    PENALTY,
  );
}

/** The paper's models (equations 12 and 13) and random baselines. Those that transfer need labelled articles. */
export function predictFromTopics(panel: Panel, news: News, { train, test }: Division, random: Random) {
  const predictions = new Map<string, Float64Array[]>();
  const add = (name: string, modelOf: (cell: number) => PooledModel, bagOf: (cell: number) => Row[]) =>
    predictions.set(
      name,
      test.map((cell) => predictBag(modelOf(cell), bagOf(cell))),
    );
  const sources = {
    eta: (cell: number) => [denseRow(news.courses[cell])],
    documents: (cell: number) => news.articles[cell].map(({ mixture }) => denseRow(mixture)),
  };
  const transferred =
    news.labelled.length > 0 &&
    fitApartFromWeek(panel, news.labelled, (articles) => transferredModel(panel, news, articles));
  for (const [source, bagOf] of Object.entries(sources)) {
    const scratch = tuned(panel, blankModel(panel, news), train, bagOf);
    add(`from-scratch-${source}`, () => scratch, bagOf);
    if (!transferred) continue;
    add(`zero-shot-${source}`, transferred, bagOf);
    const fine = new Map(
      [...new Set(test.map(transferred))].map((start) => [start, tuned(panel, start, train, bagOf)]),
    );
    add(`fine-tuned-${source}`, (cell) => fine.get(transferred(cell))!, bagOf);
  }
  const randomEta = () => {
    const odds = upTo(news.topics).map(() => Math.exp(randomNormal(random)));
    const total = sum(odds);
    return [denseRow(odds.map((value) => value / total))];
  };
  const alpha = news.embeddings.values;
  const [whollyRandom, randomOmega] = [alpha.map(() => randomNormal(random)), alpha].map((values) =>
    randomModel(panel, news, values, random),
  );
  add('random-eta-alpha-omega', () => whollyRandom, randomEta);
  add('random-eta-omega', () => randomOmega, randomEta);
  add('random-omega', () => randomOmega, sources.eta);
  return predictions;
}
