import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { RELEARN_AFTER } from '../../src/domain/labelling.ts';
import { fitTextClassifier, predictFromText } from '../../src/methods/classify/text-classifier.ts';
import { POOL_SIZE, rankCandidates, samplePool } from '../../src/methods/labelling/queue.ts';
import { auprcScores } from '../../src/methods/numerics/precision-recall.ts';
import { seededRandom } from '../../src/methods/numerics/random.ts';
import { printTable, type Validation } from './section.ts';

const BUDGET = 1000;
const TARGET = 0.663;
const RARE_LABELS = 5;

interface Article {
  text: string;
  labels: string[];
}

/** An annotator who answers with ACAPS's own labels follows the queue. The default classifier then learns from them, without topics. */
function replay(train: Article[], test: Article[], names: string[]) {
  const examplesOf = (articles: Article[]) => ({
    texts: articles.map(({ text }) => text),
    marks: Uint8Array.from(
      articles.flatMap(({ labels }) => names.map((name) => Number(labels.includes(name)))),
    ),
    labelCount: names.length,
  });
  const random = seededRandom(1, 'replay');
  const open = new Set(train.keys());
  const queued: Article[] = [];
  while (queued.length < BUDGET) {
    const pool = samplePool(open, POOL_SIZE, random);
    const texts = pool.map((row) => train[row].text);
    for (const { candidate } of rankCandidates(examplesOf(queued), texts, RELEARN_AFTER)) {
      open.delete(pool[candidate]);
      queued.push(train[pool[candidate]]);
    }
  }
  const drawn = samplePool(train.keys(), BUDGET, random).map((row) => train[row]);
  const truth = examplesOf(test);
  return [queued, drawn].map((articles) => {
    const { texts, marks } = examplesOf(articles);
    const classifier = fitTextClassifier({ texts }, marks, names.length, seededRandom(1, 'classifier'));
    return auprcScores(truth.marks, predictFromText(classifier, { texts: truth.texts }), names.length);
  });
}

export function validateQueue({ data }: Validation): boolean {
  const [train, test] = ['train', 'test'].map((part) =>
    gunzipSync(readFileSync(join(data, `labelled/acaps-${part}.jsonl.gz`)))
      .toString()
      .trim()
      .split('\n')
      .map((line): Article => JSON.parse(line)),
  );
  const rarestFirst = [
    ...Map.groupBy(
      train.flatMap(({ labels }) => labels),
      String,
    ).values(),
  ]
    .sort((one, other) => one.length - other.length)
    .map(([name]) => name);
  // With only rare labels in the scheme, most articles have none, as in general news.
  const schemes = { All: rarestFirst, [`The ${RARE_LABELS} rarest`]: rarestFirst.slice(0, RARE_LABELS) };
  const results = Object.entries(schemes).map(([title, names]) => ({
    title,
    scores: replay(train, test, names),
  }));
  printTable(
    `ACAPS after ${BUDGET} decisions: weighted / macro AUPRC. Target for all labels: weighted at least ${TARGET}`,
    ['Labels', 'Queue', 'Random order'],
    results.map(({ title, scores }) => [
      title,
      ...scores.map(({ weighted, macro }) => `${weighted.toFixed(3)} / ${macro.toFixed(3)}`),
    ]),
  );
  return results[0].scores[0].weighted >= TARGET;
}
