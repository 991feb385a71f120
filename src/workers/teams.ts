import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { NewBlock } from '../domain/collection.ts';
import { DEFAULT_SEED } from '../domain/forecast.ts';
import { Refusal } from '../domain/refusal.ts';
import { agreedLabels, labelFinder } from '../domain/scheme.ts';
import { BATCH_EXTENSION, type Batch, type TopicConflict } from '../domain/teams.ts';
import { TOPIC_MODEL_EXTENSION } from '../domain/topic-views.ts';
import { packBatch, readBatch } from '../formats/batch.ts';
import { writeOutputs, type Destination } from '../formats/output-file.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readBlocks, readDocuments } from '../main/store/read/documents.ts';
import { readDecisions, readScheme } from '../main/store/read/labels.ts';
import { readPlaceNames } from '../main/store/read/places.ts';
import { readHandedOut, readSchemeIssue, readTexts, readTopicNamings } from '../main/store/read/teams.ts';
import { readFindings, readTopicModels } from '../main/store/read/topics.ts';
import { measureAgreement, rivalNames } from '../methods/agreement/index.ts';
import { seededRandom, shuffle } from '../methods/numerics/random.ts';
import { DocumentPlaces } from '../methods/text/places.ts';
import { languageOf } from '../methods/text/stop-words.ts';
import { blockOf, newDocuments, readCollection } from './document-blocks.ts';

interface Source {
  project: string;
  collectionId: number;
}

function portableDocuments(database: Database, ids: Iterable<number>) {
  const places = readPlaceNames(database);
  return readDocuments(database, ids).map(({ givenId, text, day, placeId }) => ({
    givenId,
    text,
    day,
    place: places.get(placeId!) ?? null,
  }));
}

function readHistories(database: Database, collectionId: number) {
  return Map.groupBy(readDecisions(database, collectionId), ({ documentId }) => documentId);
}

/** Every model's topics. The names that came inside a model's file have no author, and are nobody's opinion. */
function readTopics(database: Database) {
  return readTopicModels(database).flatMap(({ id: modelId }) => {
    const namings = readTopicNamings(database, modelId).filter(
      ({ madeBy }) => !madeBy.endsWith(`.${TOPIC_MODEL_EXTENSION}`),
    );
    return readFindings(database, modelId).words.map(({ id: topic, probable }) => ({
      modelId,
      topic,
      digest: hash('sha256', JSON.stringify([topic, probable.map(({ word }) => word)])),
      history: namings.filter((naming) => naming.topic === topic),
    }));
  });
}

/** In random order, with those that never went out first. Near-duplicates share their labels, and go out once. */
function unlabelledDocuments(database: Database, collectionId: number, handedOut: Set<number>): number[] {
  const histories = readHistories(database, collectionId);
  const open = new Set<number>();
  for (const { firstId, originalIds } of readBlocks(database, collectionId))
    originalIds.forEach((originalId, at) => {
      const history = histories.get(firstId + at);
      if (history && agreedLabels(history)) open.delete(originalId);
      else if (originalId === firstId + at) open.add(originalId);
    });
  const order = shuffle(Int32Array.from(open), seededRandom(DEFAULT_SEED, handedOut.size));
  return [...order.filter((id) => !handedOut.has(id)), ...order.filter((id) => handedOut.has(id))];
}

export async function handOut(
  input: Source & {
    collection: string;
    annotators: string[];
    size: number;
    overlap: number;
    path: string;
    issuedAt: string;
  },
) {
  const { collectionId, collection, annotators, issuedAt } = input;
  const people = annotators.length;
  const { outputs, ...result } = readProject(input.project, (database) => {
    const handedOut = new Set(readHandedOut(database));
    const open = unlabelledDocuments(database, collectionId, handedOut);
    const share = people > 1 ? input.overlap / 100 : 0;
    // With too few articles, the batches shrink and keep their overlap.
    const size = Math.min(input.size, Math.ceil(open.length / (share + people * (1 - share))));
    const shared = Math.ceil(size * share - 1e-9);
    if (open.length === 0 || (shared === 0 && open.length < people))
      throw new Refusal(
        `${collection} has too few unlabelled articles for these annotators. Import more, or name fewer people.`,
      );
    const documentIds = open.slice(0, shared + people * (size - shared));
    const scheme = { labels: readScheme(database, collectionId), issuedAt };
    const outputs = annotators.map((annotator, person) => {
      const own = documentIds.filter((_, at) => at < shared || (at - shared) % people === person);
      const documents = portableDocuments(
        database,
        own.sort((one, other) => one - other),
      ).map((document) => ({ ...document, decisions: [] }));
      const content = packBatch({ collection, annotator, scheme, documents, topicNames: [] });
      // The digest keeps one round's files, and names that differ only in their signs, from replacing each other.
      const name = `${collection.slice(0, 30)} for ${annotator.slice(0, 30)} ${hash('sha256', content).slice(0, 6)}`;
      return {
        path: join(input.path, `${name.replace(/[^\p{L}\p{M}\p{N} ]/gu, '-')}.${BATCH_EXTENSION}`),
        content,
      };
    });
    return {
      outputs,
      documentIds,
      size,
      shared,
      again: documentIds.filter((id) => handedOut.has(id)).length,
    };
  });
  await writeOutputs(outputs, { makeFolders: true });
  return { ...result, files: outputs.map(({ path }) => path) };
}

export async function sendBack({
  project,
  collectionId,
  collection,
  ...file
}: Source & Destination & { collection: string }) {
  const batch = readProject(project, (database): Batch => {
    const histories = readHistories(database, collectionId);
    const decisions = [...histories.values()].map((history) =>
      history.map((decision) => ({ ...decision, documentId: undefined })),
    );
    return {
      collection,
      annotator: null,
      scheme: {
        labels: readScheme(database, collectionId),
        issuedAt: readSchemeIssue(database, collectionId),
      },
      documents: portableDocuments(database, histories.keys()).map((document, at) => ({
        ...document,
        decisions: decisions[at],
      })),
      topicNames: readTopics(database).flatMap(({ digest, history }) =>
        history.map((naming) => ({ ...naming, digest })),
      ),
    };
  });
  if (batch.documents.length + batch.topicNames.length === 0)
    throw new Refusal('There is nothing to send yet. Label some articles, or name some topics, first.');
  await writeOutputs([{ ...file, content: packBatch(batch) }]);
  return {
    decisions: batch.documents.flatMap(({ decisions }) => decisions).length,
    topicNames: batch.topicNames.length,
  };
}

export async function readFiles({ files }: { files: string[] }): Promise<Batch[]> {
  const batches = [];
  for (const file of files) batches.push(await readBatch(file));
  return batches;
}

/** Articles are known by their text. Those that the collection lacks come back as blocks to be stored. */
async function placeDocuments(
  project: string,
  collectionId: number | undefined,
  documents: Batch['documents'],
) {
  const missing = new Map(documents.map((document) => [document.text, document]));
  const idOfText = new Map<string, number>();
  readProject(project, (database) => {
    const found: number[] = [];
    for (const { id, text } of collectionId ? readTexts(database, collectionId) : [])
      if (missing.delete(text)) found.push(id);
    for (const { text, originalId } of readDocuments(database, found)) idOfText.set(text, originalId);
  });
  if (missing.size === 0) return { idOfText, fresh: undefined };
  const state = readCollection({ project, collectionId });
  const places = new DocumentPlaces(state.projectPlaces, state.nextPlaceId);
  const records = [...missing.values()];
  const blocks: NewBlock[] = [];
  let firstId = state.nextId;
  for await (const run of newDocuments([records], state, () => {})) {
    const block = blockOf(run, firstId, { ...state, places });
    block.texts.forEach((text, at) => idOfText.set(text, block.originalIds[at]));
    blocks.push(block);
    firstId += run.length;
  }
  const days = records.flatMap(({ day }) => day ?? []).sort((one, other) => one - other);
  const added = {
    language: languageOf([...missing.keys()].slice(0, 300)),
    documents: records.length,
    firstDay: days.at(0) ?? null,
    lastDay: days.at(-1) ?? null,
    newPlaces: places.added,
    decisions: [],
  };
  return { idOfText, fresh: { blocks, added } };
}

function placeTopicNames(database: Database, names: Batch['topicNames']) {
  const topics = Map.groupBy(readTopics(database), ({ digest }) => digest);
  const keyOf = ({ name, theme, noise, madeBy, madeAt }: Omit<Batch['topicNames'][number], 'digest'>) =>
    JSON.stringify([name, theme, noise, madeBy, madeAt]);
  const namings = [...Map.groupBy(names, ({ digest }) => digest)].flatMap(([digest, arriving]) =>
    (topics.get(digest) ?? []).flatMap(({ modelId, topic, history }) => {
      const fresh = new Map(arriving.map((naming) => [keyOf(naming), { ...naming, modelId, topic }]));
      for (const naming of history) fresh.delete(keyOf(naming));
      return [...fresh.values()];
    }),
  );
  return { namings, strayTopicNames: names.filter(({ digest }) => !topics.has(digest)).length };
}

export async function planMerge({
  project,
  collectionId,
  batches,
}: {
  project: string;
  collectionId?: number;
  batches: Batch[];
}) {
  const documents = batches.flatMap((batch) => batch.documents);
  const { idOfText, fresh } = await placeDocuments(project, collectionId, documents);
  const decisions = documents.flatMap(({ text, decisions }) =>
    decisions.map((decision) => ({ ...decision, documentId: idOfText.get(text)! })),
  );
  return readProject(project, (database) => {
    const newest = batches
      .map(({ scheme }) => scheme)
      .reduce((one, other) => ((other.issuedAt ?? '') > (one.issuedAt ?? '') ? other : one));
    const ownIssue = collectionId && readSchemeIssue(database, collectionId);
    const scheme = !collectionId || (ownIssue && (newest.issuedAt ?? '') > ownIssue) ? newest : undefined;
    const find = labelFinder(scheme?.labels ?? readScheme(database, collectionId!));
    const used = new Set(decisions.flatMap(({ labels }) => labels.map(({ name }) => name)));
    const strayLabels = [...used].filter((name) => !find(name));
    return {
      fresh,
      decisions,
      scheme,
      strayLabels,
      ...placeTopicNames(
        database,
        batches.flatMap(({ topicNames }) => topicNames),
      ),
    };
  });
}

export function agreement({ project, collectionId }: Source) {
  return readProject(project, (database) => {
    const decisions = readDecisions(database, collectionId);
    const labels = [
      ...readScheme(database, collectionId),
      ...decisions.flatMap((decision) => decision.labels),
    ];
    const topicConflicts: TopicConflict[] = readTopics(database)
      .map(({ modelId, topic, history }) => ({ modelId, topic, names: rivalNames(history) }))
      .filter(({ names }) => names.length > 0);
    return { ...measureAgreement(decisions, [...new Set(labels.map(({ name }) => name))]), topicConflicts };
  });
}
