// Times the topic model. Usage: node bench/topics.ts [paper | FILE.jsonl.gz]
// With a file, it runs beside gensim's LDA, on the Python that PYTHON names.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Corpus } from '../src/domain/corpus.ts';
import { parseIsoDay } from '../src/domain/day.ts';
import { seededRandom } from '../src/methods/numerics/random.ts';
import { corpusOfTexts } from '../src/methods/text/corpus.ts';
import { measureTopics, Trainer } from '../src/methods/topics/index.ts';
import { scoreTopics } from '../src/methods/topics/measures.ts';
import { PRESETS } from '../src/methods/topics/presets.ts';
import { planRounds } from '../src/methods/topics/schedule.ts';
import { shownCounts, splitDocuments } from '../src/methods/topics/split.ts';
import { loadTensorflow } from '../src/workers/tensorflow.ts';

const topics = 25;
const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

/** Times one epoch on simulated documents of 200 distinct words, from 42 countries and 38 weeks. */
function benchPaperShape(): void {
  const [documents, words, length] = [14_000, 109_377, 200];
  const random = seededRandom(1);
  const documentIds = new Int32Array(documents).map((_, index) => index + 1);
  const wordIds = new Int32Array(documents * length);
  for (let document = 0; document < documents; document++) {
    const own = new Set<number>();
    while (own.size < length) own.add(Math.floor(words ** random()) - 1);
    wordIds.set([...own], document * length);
  }
  const corpus: Corpus = {
    words: Array.from({ length: words }, (_, word) => `w${word}`),
    documentIds,
    originalIds: documentIds,
    offsets: new Int32Array(documents + 1).map((_, index) => index * length),
    wordIds,
    counts: new Uint8Array(wordIds.length).fill(1),
    placeIds: documentIds.map(() => 42 * random()),
    weeks: documentIds.map(() => 2 + 7 * Math.floor(38 * random())),
    placeNames: new Map(),
  };
  const trainer = new Trainer(corpus, { topics, preset: 'paper', seed: 1 });
  trainer.model();
  const start = cpuSeconds();
  while (trainer.history.length === 0) trainer.step();
  const { batch, steps, roundsInEpoch } = planRounds(splitDocuments(corpus).training.length, PRESETS.paper);
  const rate = (batch * steps * roundsInEpoch) / (cpuSeconds() - start);
  console.log(`The paper's shape: ${rate.toFixed(0)} documents per CPU second (target 1,500).`);
}

function runLda(corpus: Corpus): { seconds: number; perplexity: number; lists: string[][] } {
  const { training, test } = splitDocuments(corpus);
  const bags = (documents: Int32Array, pick: (count: number, shown: number) => number) =>
    Array.from(documents, (document) =>
      Array.from(shownCounts(corpus, document), (shown, entry) => {
        const at = corpus.offsets[document] + entry;
        return [corpus.wordIds[at], pick(corpus.counts[at], shown)];
      }).filter(([, count]) => count > 0),
    );
  const folder = mkdtempSync(join(tmpdir(), 'epidesk-topics-'));
  try {
    const task = {
      topics,
      words: corpus.words,
      training: bags(training, (count) => count),
      shown: bags(test, (_, shown) => shown),
      scored: bags(test, (count, shown) => count - shown),
    };
    writeFileSync(join(folder, 'task.json'), JSON.stringify(task));
    const script = join(import.meta.dirname, 'peers/topics.py');
    return JSON.parse(
      execFileSync(process.env.PYTHON ?? 'python3', [script, join(folder, 'task.json')], {
        encoding: 'utf8',
      }),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function benchBesideLda(path: string): void {
  const lines = gunzipSync(readFileSync(path)).toString().trim().split('\n');
  const corpus = corpusOfTexts(
    lines
      .map((line) => JSON.parse(line))
      .map(({ text, country, date }) => ({ text, place: country, day: parseIsoDay(date ?? '') })),
  );
  const lda = runLda(corpus);
  console.log('LDA', {
    seconds: lda.seconds,
    perplexity: lda.perplexity,
    probable: scoreTopics(lda.lists, corpus),
  });
  const start = cpuSeconds();
  const trainer = new Trainer(corpus, { topics, preset: 'default', seed: 1 });
  while (!trainer.finished) trainer.step();
  console.log('EpiDesk', { seconds: cpuSeconds() - start, ...measureTopics(trainer.model(), corpus) });
}

const [task = 'paper'] = process.argv.slice(2);
console.log(`Back end: ${(await loadTensorflow()).backend}.`);
if (task === 'paper') benchPaperShape();
else benchBesideLda(task);
