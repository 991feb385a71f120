import type { Database } from 'better-sqlite3';
import type {
  TopicCoursesView,
  TopicModelRecord,
  TopicModelView,
  TopicView,
  TypicalArticle,
} from '../domain/topic-views.ts';
import type { TopicWords } from '../domain/topics.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDocuments } from '../main/store/read/documents.ts';
import { readPlaceNames } from '../main/store/read/places.ts';
import {
  findReading,
  readArray,
  readFindings,
  readLabelledModelIds,
  readReading,
  readTopicLabels,
} from '../main/store/read/topics.ts';
import { wordSpans } from '../methods/text/index.ts';
import { suggestName } from '../methods/topic-review/names.ts';
import { matchTopics } from '../methods/topics/match.ts';

const SHOWN_CHARACTERS = 3000;

export interface ReadingKey {
  project: string;
  modelId: number;
  collectionId: number;
}

/** By topic, the label of its match in the most recently labelled model that has one. */
function offeredLabels(database: Database, modelId: number, words: TopicWords[]) {
  const offers = new Map<number, TopicView['offered']>();
  const taken = new Set<string>();
  for (const otherId of readLabelledModelIds(database).filter((id) => id !== modelId)) {
    const labels = readTopicLabels(database, otherId);
    const names = [];
    for (const { id, earlierId, similarity } of matchTopics(readFindings(database, otherId).words, words)) {
      const label = labels.find(({ topic }) => topic === earlierId);
      if (!label || !(label.name || label.theme || label.noise) || offers.has(id) || taken.has(label.name))
        continue;
      offers.set(id, { ...label, modelId: otherId, similarity });
      if (label.name) names.push(label.name);
    }
    for (const name of names) taken.add(name);
  }
  return offers;
}

/** Each topic under its name, or else the suggested one. */
export function namedTopics(database: Database, modelId: number): { id: number; name: string }[] {
  const given = readTopicLabels(database, modelId);
  return readFindings(database, modelId).words.map((words) => ({
    id: words.id,
    name: given.find(({ topic }) => topic === words.id)?.name || suggestName(words),
  }));
}

export function view(input: {
  project: string;
  model: TopicModelRecord;
  collection?: { id: number; revision: number };
}): TopicModelView {
  const { model, collection } = input;
  return readProject(input.project, (database) => {
    const { words, history, measures } = readFindings(database, model.id);
    const labels = new Map(readTopicLabels(database, model.id).map((label) => [label.topic, label]));
    const offers = offeredLabels(database, model.id, words);
    const reading = collection && findReading(database, model.id, collection.id)?.header;
    const topics = words.map((topic): TopicView => {
      const { name = '', theme = '', noise = false } = labels.get(topic.id) ?? {};
      return {
        ...topic,
        name,
        theme,
        noise,
        suggestedName: suggestName(topic),
        offered: labels.has(topic.id) ? null : (offers.get(topic.id) ?? null),
        share: reading?.shares[topic.id - 1] ?? null,
      };
    });
    const application = reading
      ? {
          collectionId: collection.id,
          documents: reading.documents,
          unread: reading.unread,
          stale: reading.revision !== collection.revision,
        }
      : null;
    return { model, topics, history, measures, application };
  });
}

export function typical({
  project,
  modelId,
  collectionId,
  topic,
}: ReadingKey & { topic: number }): TypicalArticle[] {
  return readProject(project, (database) => {
    const { distinctive, probable } = readFindings(database, modelId).words[topic - 1];
    const marked = new Set([...distinctive, ...probable].map(({ word }) => word));
    const best = readReading(database, modelId, collectionId).header.typical[topic - 1];
    const shares = new Map(best.map(({ id, share }) => [id, share]));
    const places = readPlaceNames(database);
    return readDocuments(database, [...shares.keys()])
      .map(({ id, givenId, text: whole, day, placeId }) => {
        const text =
          whole.length > SHOWN_CHARACTERS ? `${whole.slice(0, SHOWN_CHARACTERS).toWellFormed()}…` : whole;
        const spans = wordSpans(text).filter(({ word }) => marked.has(word));
        return { id, givenId, text, day, place: places.get(placeId!) ?? null, share: shares.get(id)!, spans };
      })
      .sort((one, other) => other.share - one.share);
  });
}

export function courses({ project, modelId, collectionId }: ReadingKey): TopicCoursesView {
  return readProject(project, (database) => {
    const { id, header } = readReading(database, modelId, collectionId);
    const { placeIds, placeNames, weeks } = header;
    return {
      topics: header.shares.length,
      placeIds,
      placeNames,
      weeks,
      shares: readArray(database, id, 'courseShares', Float32Array),
      documents: readArray(database, id, 'courseDocuments', Int32Array),
      overall: readArray(database, id, 'overall', Float32Array),
    };
  });
}
