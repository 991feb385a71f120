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

interface Article {
  text: string;
  labels: string[];
}

/** An annotator who answers with ACAPS's own labels follows the queue. The default classifier then learns from them, without topics. */
export function validateQueue({ data }: Validation): boolean {
  const [train, test] = ['train', 'test'].map((part) =>
    gunzipSync(readFileSync(join(data, `labelled/acaps-${part}.jsonl.gz`)))
      .toString()
      .trim()
      .split('\n')
      .map((line): Article => JSON.parse(line)),
  );
  const names = [...new Set(train.flatMap(({ labels }) => labels))];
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
  const [byQueue, byChance] = [queued, drawn].map((articles) => {
    const { texts, marks } = examplesOf(articles);
    const classifier = fitTextClassifier({ texts }, marks, names.length, seededRandom(1, 'classifier'));
    return auprcScores(truth.marks, predictFromText(classifier, { texts: truth.texts }), names.length);
  });
  printTable(
    `ACAPS with ${BUDGET} labels`,
    ['Order', 'Weighted AUPRC', 'Macro AUPRC', 'Target'],
    [
      ['Queue', byQueue.weighted.toFixed(3), byQueue.macro.toFixed(3), `weighted at least ${TARGET}`],
      ['Random', byChance.weighted.toFixed(3), byChance.macro.toFixed(3), ''],
    ],
  );
  return byQueue.weighted >= TARGET;
}
