import { extname } from 'node:path';
import { describeDay, formatDay, type Day } from '../domain/day.ts';
import {
  LIKELY,
  type InterventionCell,
  type InterventionTimeline,
  type StoredTimeline,
} from '../domain/interventions.ts';
import { Refusal } from '../domain/refusal.ts';
import { counted, listed } from '../domain/words.ts';
import { BYTE_ORDER_MARK, csvText } from '../formats/exports/csv.ts';
import { writeOutputs, type Destination } from '../formats/output-file.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDocuments } from '../main/store/read/documents.ts';
import { readResult } from '../main/store/read/runs.ts';
import { readTopicModels } from '../main/store/read/topics.ts';
import { namedTopics } from './topics-views.ts';

const METHODS = {
  default:
    'Each week is judged from its news, its country and the measures recorded in earlier weeks, never from its own records.',
  'zero-shot':
    'No measures are recorded, so each week takes the probability of its most telling article, as learnt from labelled articles of other weeks.',
  'no-text':
    'The project has no news, so each week is judged from its country and the measures recorded in earlier weeks.',
};

interface Source {
  project: string;
  runId: number;
}

const readTimeline = ({ project, runId }: Source) =>
  readProject(project, (database) => readResult<StoredTimeline>(database, runId));

/** Speaks of the last week. Places without news in it are counted apart, and not judged. */
function findingOf({ model, places, weeks, labels, probabilities, documents }: StoredTimeline): string {
  const judged = [...places.keys()].filter(
    (place) => model === 'no-text' || documents[(place + 1) * weeks.length - 1] > 0,
  );
  const likely = judged.filter((place) => {
    const end = (place + 1) * weeks.length * labels.length;
    return probabilities.slice(end - labels.length, end).some((probability) => (probability ?? 0) >= LIKELY);
  });
  const week = `In the week ending ${describeDay(weeks.at(-1)!)}`;
  if (judged.length === 0) return `${week}, there was no news from any place.`;
  const silent = places.length - judged.length;
  const rest = silent > 0 ? ` There was no news from ${counted(silent, 'place')}.` : '';
  if (likely.length === 0)
    return `${week}, the chance of a change is under 50% for every measure in the ${counted(judged.length, 'place')} judged.${rest}`;
  return `${week}, measures probably changed in ${counted(likely.length, 'place')}: ${listed(likely.map((place) => places[place].name))}.${rest}`;
}

export function view(input: Source): Omit<InterventionTimeline, 'stale'> {
  const stored = readTimeline(input);
  const { model, labels, places, weeks, next } = stored;
  return {
    runId: input.runId,
    model,
    finding: findingOf(stored),
    method: METHODS[model],
    labels,
    places,
    weeks,
    probabilities: Float32Array.from(stored.probabilities, (probability) => probability ?? NaN),
    recorded: Uint8Array.from(stored.recorded),
    documents: Int32Array.from(stored.documents),
    next: next && { ...next, probabilities: Float32Array.from(next.probabilities) },
  };
}

export function cell(input: Source & { placeId: number; week: Day; label: string }): InterventionCell {
  const stored = readTimeline(input);
  const { places, weeks, labels, modelId } = stored;
  const [place, week, label] = [
    places.findIndex(({ id }) => id === input.placeId),
    weeks.indexOf(input.week),
    labels.indexOf(input.label),
  ];
  if (Math.min(place, week, label) < 0)
    throw new Refusal('The timeline has no such place, week or label. Choose one that it shows.');
  const at = place * weeks.length + week;
  const history = weeks.map((day, other) => {
    const entry = (place * weeks.length + other) * labels.length + label;
    return { week: day, probability: stored.probabilities[entry], recorded: stored.recorded[entry] === 1 };
  });
  return readProject(input.project, (database) => {
    const hasTopics = readTopicModels(database).some(({ id }) => id === modelId);
    const names = hasTopics ? namedTopics(database, modelId!) : [];
    const topics = stored.shares[at].map((share, index) => {
      const weight = stored.topicWeights[index * labels.length + label];
      return {
        topic: index + 1,
        name: names.at(index)?.name ?? 'Of a removed model',
        course: weeks.map((_, other) => stored.shares[place * weeks.length + other].at(index) ?? null),
        share,
        weight,
        contribution: share * weight,
      };
    });
    return {
      ...history[week],
      place: places[place].name,
      label: input.label,
      documents: stored.documents[at],
      history,
      topics: topics.sort((one, other) => other.contribution - one.contribution),
      articles: (stored.articles[at][label] ?? []).flatMap(([documentId, probability]) =>
        readDocuments(database, [documentId]).map(({ text }) => ({
          documentId,
          probability,
          excerpt: text.slice(0, 400),
        })),
      ),
    };
  });
}

export async function save({ path, replace, ...source }: Source & Destination): Promise<void> {
  const stored = readTimeline(source);
  const { labels, weeks, next } = stored;
  const isWorkbook = extname(path).toLowerCase() === '.xlsx';
  const rowsWith = <Date>(dateOf: (day: Day) => Date) => [
    ['location', 'date', 'label', 'probability', 'status', 'articles', 'recorded'],
    ...stored.places.flatMap(({ name }, place) => [
      ...weeks.flatMap((week, index) =>
        labels.map((label, column) => {
          const at = place * weeks.length + index;
          const [probability, documents] = [
            stored.probabilities[at * labels.length + column],
            stored.documents[at],
          ];
          const judged = (probability ?? 0) >= LIKELY ? 'likely change' : 'no measure';
          const status = documents === 0 && stored.model !== 'no-text' ? 'no news' : judged;
          return [
            name,
            dateOf(week),
            label,
            probability,
            status,
            documents,
            stored.tracked[at] ? stored.recorded[at * labels.length + column] : null,
          ];
        }),
      ),
      ...(next
        ? labels.map((label, column) => [
            name,
            dateOf(next.week),
            label,
            next.probabilities[place * labels.length + column],
            'next week',
            null,
            null,
          ])
        : []),
    ]),
  ];
  const notes = [
    findingOf(stored),
    METHODS[stored.model],
    'The date is the Saturday that ends the week.',
    '"no news" means that no article was found, not that nothing changed.',
  ];
  const content = isWorkbook
    ? (await import('../formats/exports/workbook.ts')).tableWorkbook(
        'Timeline',
        rowsWith((day) => ({ day })),
        notes,
      )
    : BYTE_ORDER_MARK + csvText(rowsWith(formatDay));
  await writeOutputs([{ path, replace, content }]);
}
