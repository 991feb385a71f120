import { writeFile } from 'node:fs/promises';
import { formatDay } from '../domain/day.ts';
import type { Progress } from '../domain/job.ts';
import { Refusal } from '../domain/refusal.ts';
import type { TopicModelRecord } from '../domain/topic-views.ts';
import { BYTE_ORDER_MARK, csvNumber, csvPrefix, csvText } from '../formats/exports/csv.ts';
import { writeOutputs, writeWhole, type Destination } from '../formats/output-file.ts';
import { damagedModel, packTopicModel, readTopicModel } from '../formats/topic-model.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDocuments } from '../main/store/read/documents.ts';
import { readPlaceNames } from '../main/store/read/places.ts';
import { readFindings, readMixtures, readSavedModel, readTopicLabels } from '../main/store/read/topics.ts';
import { courses, type ReadingKey } from './topics-views.ts';

const BLOCK_DOCUMENTS = 2000;
const SHARE_DIGITS = 4;
const MOST_PRINTED_CHARACTERS = 200e6;

function* mixtureRows({ project, modelId, collectionId }: ReadingKey, report: Progress) {
  const { documentIds, lengths, mixtures, places } = readProject(project, (database) => ({
    ...readMixtures(database, modelId, collectionId),
    places: readPlaceNames(database),
  }));
  const topics = mixtures.length / documentIds.length;
  yield csvText([
    ['id', 'location', 'date', ...Array.from({ length: topics }, (_, topic) => `topic_${topic + 1}`)],
  ]);
  for (let start = 0; start < documentIds.length; start += BLOCK_DOCUMENTS) {
    const ids = [...documentIds.subarray(start, start + BLOCK_DOCUMENTS)];
    const documents = readProject(project, (database) => readDocuments(database, ids));
    const byId = new Map(documents.map((document) => [document.id, document]));
    const rows = ids.map((id, offset) => {
      const { givenId, placeId, day } = byId.get(id)!;
      const document = start + offset;
      const shares = Array.from(mixtures.subarray(document * topics, (document + 1) * topics), (share) =>
        lengths[document] === 0 ? '' : share.toFixed(6),
      );
      return `${csvPrefix([givenId, places.get(placeId!) ?? null, day === null ? null : formatDay(day)])}${shares}\n`;
    });
    yield rows.join('');
    report(start / documentIds.length);
  }
}

function* courseRows(key: ReadingKey) {
  const { topics, placeNames, weeks, shares, documents } = courses(key);
  const labels = readProject(key.project, (database) => readTopicLabels(database, key.modelId));
  const topicCells = Array.from({ length: topics }, (_, index) => {
    const label = labels.find(({ topic }) => topic === index + 1);
    return csvPrefix([index + 1, label?.name ?? '', label?.theme ?? '', String(label?.noise ?? false)]);
  });
  yield 'location,date,topic,name,theme,noise,share,documents\n';
  for (const [place, name] of placeNames.entries()) {
    const rows = weeks.flatMap((week, position) => {
      const cell = place * weeks.length + position;
      const prefix = csvPrefix([name, formatDay(week)]);
      // A week without documents has no known shares, only the model's guess.
      const share = (topic: number) =>
        csvNumber(documents[cell] ? shares[cell * topics + topic] : NaN, SHARE_DIGITS);
      return topicCells.map((cells, topic) => `${prefix}${cells}${share(topic)},${documents[cell]}\n`);
    });
    yield rows.join('');
  }
}

/** Streams CSV to the path. Without one, the text is returned. */
export async function table(
  input: ReadingKey & Partial<Destination> & { table: 'mixtures' | 'courses' },
  report: Progress,
): Promise<string | null> {
  const { path, replace } = input;
  const blocks = input.table === 'mixtures' ? mixtureRows(input, report) : courseRows(input);
  if (path !== undefined) {
    await writeWhole({ path, replace }, async (partial) => {
      await writeFile(partial, BYTE_ORDER_MARK);
      await writeFile(partial, blocks, { flag: 'a' });
    });
    return null;
  }
  let text = '';
  for (const block of blocks) {
    text += block;
    if (text.length > MOST_PRINTED_CHARACTERS)
      throw new Refusal('The table is too long to print. Name a file for it with --out.');
  }
  return text;
}

export function exportModel({
  project,
  model,
  ...file
}: Destination & { project: string; model: TopicModelRecord }) {
  const content = readProject(project, (database) => {
    const { history, measures } = readFindings(database, model.id);
    const labels = readTopicLabels(database, model.id);
    const about = {
      origin: model,
      finished: model.finished,
      progress: model.progress,
      history,
      measures,
      labels,
    };
    return { about, weights: readSavedModel(database, model.id) };
  });
  return writeOutputs([{ ...file, content: packTopicModel(content) }]);
}

export async function importModel({ path }: { path: string }) {
  const file = await readTopicModel(path);
  const { checkModel, topicWords } = await import('../methods/topics/index.ts');
  const weights = checkModel(file.weights);
  const words = topicWords(weights);
  if (words.length !== file.about.origin.settings.topics) throw damagedModel(path);
  return { ...file, weights, words };
}
