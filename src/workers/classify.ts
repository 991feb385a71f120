import { createHash } from 'node:crypto';
import { appendFile } from 'node:fs/promises';
import type { ClassifiedPage, ClassifierName, LabelExplanation } from '../domain/classify.ts';
import type { Progress } from '../domain/job.ts';
import { BYTE_ORDER_MARK, csvNumber, csvPrefix } from '../formats/exports/csv.ts';
import { writeWhole, type Destination } from '../formats/output-file.ts';
import { readClassification, readClassifiedPage } from '../main/store/read/classify.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readBlocks, readDocumentColumn } from '../main/store/read/documents.ts';
import { fitClassifier, predictLabels, type Classifier } from '../methods/classify/models.ts';
import { predictFromText, tellingWords, type TextModel } from '../methods/classify/text-classifier.ts';
import {
  fitTopicClassifier,
  readablePenalty,
  topicAssociations,
} from '../methods/classify/topic-classifier.ts';
import { seededRandom } from '../methods/numerics/random.ts';
import { loadExamples, loadLabelled, loadMixtures, refuseTooFew } from './classify-inputs.ts';
import { loadStopWords } from './corpus.ts';
import { namedTopics } from './topics-views.ts';
import { pack, unpack, type Packed } from './packed.ts';

const SHOWN_WORDS = 8;
const SHOWN_TOPICS = 3;

interface Source {
  project: string;
  collectionId: number;
}

/** Refuses what cannot be learnt from. The digest changes with any label. */
export function survey({ project, collectionId }: Source) {
  const labelled = readProject(project, (database) => loadLabelled(database, collectionId));
  refuseTooFew(labelled);
  const { labels, documents } = labelled;
  const hash = createHash('sha256').update(JSON.stringify([project, labels]));
  for (const { id, marks } of documents) hash.update(`${id}:`).update(marks);
  return { labels, trainedOn: documents.length, digest: hash.digest('hex') };
}

const examplesOf = ({ project, collectionId, modelId }: Source & { modelId?: number }) =>
  readProject(project, (database) => loadExamples(database, loadLabelled(database, collectionId), modelId));

export function fit(
  input: Source & { name: ClassifierName; modelId?: number; seed: number },
  report: Progress,
) {
  const examples = examplesOf(input);
  const packed = pack(fitClassifier(input.name, examples, seededRandom(input.seed, 'classify'), report));
  return { packed, labels: examples.labels };
}

export function subjects({ project, collectionId, modelId }: Source & { modelId?: number }) {
  return readProject(project, (database) => {
    const blocks = [...readBlocks(database, collectionId)];
    const ids = Int32Array.from(
      blocks.flatMap(({ firstId, days }) => Array.from(days, (_, at) => firstId + at)),
    );
    return {
      ids,
      mixtures: modelId === undefined ? undefined : loadMixtures(database, modelId, collectionId, ids),
    };
  });
}

export function predict(input: {
  project: string;
  packed: Packed<Classifier>;
  documentIds: Int32Array;
  mixtures?: Float32Array;
}): ClassifiedPage {
  const { documentIds, mixtures } = input;
  const texts = readProject(input.project, (database) => readDocumentColumn(database, 'text', documentIds));
  return {
    documentIds,
    probabilities: predictLabels(unpack(input.packed), { texts, mixtures }),
  };
}

/** One page of the CSV. The first has the header. */
export function table({ project, collectionId, page }: Source & { page: number }): string {
  return readProject(project, (database) => {
    const { id, labels } = readClassification(database, collectionId);
    const { documentIds, probabilities } = readClassifiedPage(database, id, page);
    const names = labels.map((label) => csvPrefix([label]));
    const lines = readDocumentColumn(database, 'given_id', documentIds).map((givenId, row) => {
      const prefix = csvPrefix([givenId]);
      return names
        .map((name, label) => `${prefix}${name}${csvNumber(probabilities[row * names.length + label], 6)}\n`)
        .join('');
    });
    return `${page === 0 ? 'id,label,probability\n' : ''}${lines.join('')}`;
  });
}

export function exportTable(
  input: Source & Destination & { forSpreadsheet: boolean },
  report: Progress,
): Promise<void> {
  const { pages } = readProject(input.project, (database) =>
    readClassification(database, input.collectionId),
  );
  return writeWhole(input, async (path) => {
    if (input.forSpreadsheet) await appendFile(path, BYTE_ORDER_MARK);
    for (let page = 0; page < pages; report(++page / pages))
      await appendFile(path, table({ ...input, page }));
  });
}

/** [topic][label] */
export function associations(input: Source & { modelId: number }) {
  const { mixtures, embeddings, marks, labels } = examplesOf(input);
  const classifier = fitTopicClassifier(
    { mixtures: mixtures!, embeddings: embeddings! },
    marks,
    labels.length,
    { penalty: readablePenalty(marks.length / labels.length) },
  );
  return { labels, weights: topicAssociations(classifier, mixtures!) };
}

export function topicNames({ project, modelId }: { project: string; modelId: number }) {
  return readProject(project, (database) => namedTopics(database, modelId));
}

export function explain(
  input: Source & {
    documentId: number;
    packed: Packed<Classifier>;
    labels: string[];
    modelId?: number;
    weights?: number[][];
  },
): LabelExplanation {
  const { collectionId, documentId, modelId, weights } = input;
  const { texts, mixtures, topics, stopWords } = readProject(input.project, (database) => ({
    texts: readDocumentColumn(database, 'text', [documentId]),
    mixtures: modelId === undefined ? undefined : loadMixtures(database, modelId, collectionId, [documentId]),
    stopWords: loadStopWords(database, collectionId),
    topics: modelId === undefined ? [] : namedTopics(database, modelId),
  }));
  const { text: model } = unpack(input.packed) as { text: TextModel };
  const probabilities = predictFromText(model, { texts, mixtures });
  const words = tellingWords(model, texts[0], SHOWN_WORDS, stopWords);
  const labels = input.labels.map((name, label) => ({
    name,
    probability: probabilities[label],
    words: words[label],
    topics: topics
      .map((topic, at) => ({ ...topic, share: mixtures![at], weight: mixtures![at] * weights![at][label] }))
      .filter(({ weight }) => weight > 0)
      .sort((one, other) => other.weight - one.weight)
      .slice(0, SHOWN_TOPICS),
  }));
  return {
    modelId: modelId ?? null,
    labels: labels.sort((one, other) => other.probability - one.probability),
  };
}
