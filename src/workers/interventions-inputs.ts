import type { Database } from 'better-sqlite3';
import { cdcWeekOf } from '../domain/collection.ts';
import { NONE, type Corpus } from '../domain/corpus.ts';
import type { Day } from '../domain/day.ts';
import { nameKey } from '../domain/names.ts';
import { shownPlaceIds } from '../domain/place.ts';
import { Refusal } from '../domain/refusal.ts';
import { isCases } from '../domain/signal.ts';
import { compareNames, formatNumber, listed } from '../domain/words.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset, readSignals } from '../main/store/read/dataset.ts';
import { readBlocks, readDocuments } from '../main/store/read/documents.ts';
import { readLabelledDocuments, readMeasures, readScheme } from '../main/store/read/labels.ts';
import { readPlaceNames, readPlaces } from '../main/store/read/places.ts';
import { readArray, readMixtures, readReading, readSavedModel } from '../main/store/read/topics.ts';
import { cellsOf, upTo, type Article, type News, type Panel } from '../methods/interventions/panel.ts';
import { countryOf } from '../methods/places/countries.ts';
import { viewAsOf } from '../methods/series/as-of.ts';
import { observedValues } from '../methods/series/resample.ts';
import { Dictionary } from '../methods/text/dictionary.ts';
import { Repeats, signaturesOf } from '../methods/text/repeats.ts';
import { tokenise } from '../methods/text/tokenise.ts';
import { modelWords, topicEmbeddings } from '../methods/topics/index.ts';
import { loadCorpus } from './corpus.ts';

const MOST_VALUES = 1_500_000;
/** A country-week with more articles than this is read through an even sample of them. */
const MOST_ARTICLES = 50;

export interface Scope {
  project: string;
  onId?: number;
  trainId?: number;
  countries?: string[];
  from?: Day;
  to?: Day;
}

const spanOf = (days: Iterable<Day>) =>
  [...days].reduce(
    ([first, last], day) => [Math.min(first, day), Math.max(last, day)],
    [Infinity, -Infinity],
  );

/** A tracker that has stopped still holds a few measures announced for later. Their weeks are unknown, not quiet. */
function lastTrackedWeek(recordWeeks: Day[]): Day {
  const weeks = [...Map.groupBy(recordWeeks, (week) => week).values()].sort((a, b) => a.length - b.length);
  const usual = weeks[weeks.length >> 1]?.length;
  return spanOf(weeks.filter(({ length }) => length >= usual / 10).map(([week]) => week))[1];
}

function weeklyCases(database: Database, { places, weeks }: Panel): Float64Array | undefined {
  const signal = readSignals(database).find(({ name }) => isCases(name));
  if (!signal) return undefined;
  const dataset = readDataset(database, [signal.name]);
  const rows = new Map(places.map(({ id }, place) => [id, place * weeks.length]));
  const cases = new Float64Array(places.length * weeks.length).fill(NaN);
  weeks.forEach((week, index) => {
    for (const series of viewAsOf(dataset, week).signal(signal.name).places)
      if (rows.has(series.placeId))
        cases[rows.get(series.placeId)! + index] = observedValues(series, signal.kind, [week - 7, week])[0];
  });
  return cases.some((count) => count >= 0) ? cases : undefined;
}

/** For a comparison, the weeks that news and records share. For a timeline, those of the news and one more to come. */
export function readPanel(database: Database, scope: Scope, purpose: 'plan' | 'comparison' | 'timeline') {
  const measures = readMeasures(database);
  const names = readPlaceNames(database);
  const shownAs = shownPlaceIds(readPlaces(database));
  const [reported, newsWeeks] = [new Set<number>(), new Set<Day>()];
  for (const { days, placeIds } of scope.onId ? readBlocks(database, scope.onId) : [])
    days.forEach((day, at) => {
      if (day === NONE || !shownAs.has(placeIds[at])) return;
      reported.add(shownAs.get(placeIds[at])!);
      newsWeeks.add(cdcWeekOf(day));
    });
  if (scope.onId && reported.size === 0)
    throw new Refusal('No document has both a date and a place. Import the news with both columns.');
  const followed = new Set(measures.placeIds);
  const recordWeeks = Array.from(measures.days, (day) => cdcWeekOf(day));
  const recordSpan = spanOf(recordWeeks);
  if (scope.to === undefined) recordSpan[1] = lastTrackedWeek(recordWeeks);
  let [first, last] = scope.onId ? spanOf(newsWeeks) : recordSpan;
  if (purpose !== 'timeline') [first, last] = [Math.max(first, recordSpan[0]), Math.min(last, recordSpan[1])];
  [first, last] = [
    scope.from === undefined ? first : cdcWeekOf(scope.from),
    scope.to === undefined ? last : cdcWeekOf(scope.to),
  ];
  if (!(first <= last))
    throw new Refusal(
      'No week lies in these dates, or the news and the recorded measures share none. Check the dates.',
    );

  const keyOf = (name: string) => countryOf(name)?.iso3 ?? nameKey(name);
  const wanted = new Map(scope.countries?.map((name) => [keyOf(name), name]));
  const candidates = [...new Set([...reported, ...followed])].map((id) => ({ id, name: names.get(id)! }));
  const places = candidates
    .filter(({ id, name }) => (scope.countries ? wanted.has(keyOf(name)) : !scope.onId || reported.has(id)))
    .filter(({ id }) => purpose === 'timeline' || followed.has(id))
    .sort((one, other) => compareNames(one.name, other.name));
  if (places.length === 0)
    throw new Refusal('None of these countries has both news and recorded measures. Check their names.');
  for (const { name } of places) wanted.delete(keyOf(name));
  const notes =
    wanted.size > 0 ? [`Left out, with no records in the project: ${listed([...wanted.values()])}.`] : [];

  const labels =
    measures.labels.length > 0 ? measures.labels : readLabelledDocuments(database, scope.trainId!).labels;
  const count = (last - first) / 7 + (purpose === 'timeline' ? 2 : 1);
  if (places.length * count * labels.length > MOST_VALUES)
    throw new Refusal(
      `${places.length} places, ${count} weeks and ${labels.length} labels make more than ${formatNumber(MOST_VALUES)} predictions. Narrow the dates or the countries.`,
    );
  const weeks = upTo(count).map((week) => first + 7 * week);
  const tracked = Uint8Array.from(
    places.flatMap(({ id }) =>
      weeks.map((week) =>
        Number(
          followed.has(id) &&
            week <= Math.min(last, recordSpan[1]) &&
            (scope.from !== undefined || week >= recordSpan[0]),
        ),
      ),
    ),
  );
  const panel: Panel = {
    isListed: !!scope.countries,
    labels,
    places,
    weeks,
    tracked,
    recorded: new Uint8Array(tracked.length * labels.length),
  };
  const rows = new Map(places.map(({ id }, place) => [id, place * count]));
  const cellOf = (placeId: number, week: Day) => {
    const row = rows.get(shownAs.get(placeId)!);
    return row === undefined || week < first || week > last ? undefined : row + (week - first) / 7;
  };
  measures.placeIds.forEach((placeId, record) => {
    const cell = cellOf(placeId, cdcWeekOf(measures.days[record]));
    if (cell !== undefined) panel.recorded[cell * labels.length + measures.labelIndices[record]] = 1;
  });
  if (purpose !== 'plan') panel.cases = weeklyCases(database, panel);
  return { panel, cellOf, notes, shownAs };
}

/** Gives each text the number of the first that it repeats, across collections. */
function repeatsAmong(database: Database, articles: Article[]): Int32Array {
  const texts = readDocuments(
    database,
    articles.map(({ id }) => id),
  ).map(({ text }) => text);
  return new Repeats().add(0, signaturesOf(new Dictionary().encode(texts)));
}

/** Labelled articles after `until`, and undated ones, are left out. */
export function readNews(
  database: Database,
  { onId, trainId }: Scope,
  modelId: number,
  { panel, cellOf, notes, shownAs }: ReturnType<typeof readPanel>,
  until?: Day,
) {
  const model = readSavedModel(database, modelId);
  const [words, embeddings] = [modelWords(model), topicEmbeddings(model)];
  const topics = embeddings.values.length / embeddings.dimensions;
  const open = (collectionId: number) => {
    const corpus: Corpus = loadCorpus(database, collectionId, { words });
    const { mixtures } = readMixtures(database, modelId, collectionId);
    const articleAt = (row: number): Article => {
      const [start, end] = [corpus.offsets[row], corpus.offsets[row + 1]];
      return {
        id: corpus.documentIds[row],
        group: corpus.originalIds[row],
        words: { columns: corpus.wordIds.subarray(start, end), values: corpus.counts.subarray(start, end) },
        mixture: mixtures.subarray(row * topics, (row + 1) * topics),
      };
    };
    return { corpus, articleAt };
  };
  const on = open(onId!);
  const rowsByCell = Map.groupBy(on.corpus.weeks.keys(), (row) =>
    cellOf(on.corpus.placeIds[row], on.corpus.weeks[row]),
  );
  const documents = cellsOf(panel).map((cell) => rowsByCell.get(cell)?.length ?? 0);
  let articles = cellsOf(panel).map((cell) => {
    const rows = [...Map.groupBy(rowsByCell.get(cell) ?? [], (row) => on.corpus.originalIds[row]).values()];
    const kept = Math.min(MOST_ARTICLES, rows.length);
    return upTo(kept).map((at) => on.articleAt(rows[Math.floor((at * rows.length) / kept)][0]));
  });
  const placeOf = (cell: number) => panel.places[Math.floor(cell / panel.weeks.length)].id;
  const weekOf = (cell: number) => panel.weeks[cell % panel.weeks.length];

  const { id: readingId, header } = readReading(database, modelId, onId!);
  const shares = readArray(database, readingId, 'courseShares', Float32Array);
  const courseRows = new Map(header.placeIds.map((id, row) => [id, row]));
  const courses = cellsOf(panel).map((cell) => {
    const [row, week] = [
      courseRows.get(placeOf(cell)),
      Math.min(header.weeks.length - 1, (weekOf(cell) - header.weeks[0]) / 7),
    ];
    if (row === undefined || week < 0) return new Float32Array(topics).fill(1 / topics);
    return shares.subarray((row * header.weeks.length + week) * topics).subarray(0, topics);
  });

  const labelled: News['labelled'] = [];
  if (trainId) {
    const train = trainId === onId ? on : open(trainId);
    const { labels, documentIds, marks } = readLabelledDocuments(database, trainId);
    const columns = panel.labels.map((name) => labels.findIndex((other) => nameKey(other) === nameKey(name)));
    const indices = new Map(Array.from(documentIds, (id, index) => [id, index]));
    const isKnown = (week: Day) => until === undefined || (week !== NONE && week <= until);
    train.corpus.documentIds.forEach((id, row) => {
      const [index, week] = [indices.get(id), train.corpus.weeks[row]];
      if (index === undefined || !isKnown(week) || columns.every((column) => column < 0)) return;
      labelled.push({
        ...train.articleAt(row),
        marks: Uint8Array.from(columns, (column) => (column < 0 ? 0 : marks[index * labels.length + column])),
        appearances:
          week === NONE ? [] : [{ placeId: shownAs.get(train.corpus.placeIds[row]) ?? NONE, week }],
      });
    });
    if (labelled.length === 0)
      notes.push(
        'The models that need labelled documents are left out: none has the measures’ labels or, in a forward split, a date before it.',
      );
    const originals = repeatsAmong(database, [...labelled, ...articles.flat()]);
    const copies = Map.groupBy(labelled, (_, index) => originals[index]);
    let at = labelled.length;
    articles = articles.map((own, cell) =>
      own.filter(() => {
        const same = copies.get(originals[at++]) ?? [];
        if (!isKnown(weekOf(cell))) return same.length === 0;
        for (const { appearances } of same) appearances.push({ placeId: placeOf(cell), week: weekOf(cell) });
        return true;
      }),
    );
  }

  const wordIds = new Map(words.map((word, id) => [word, id]));
  const scheme = readScheme(database, trainId ?? onId!);
  const labelWords = panel.labels.map((name) => {
    const definition = scheme.find((label) => label.name === name)?.definition ?? '';
    return [...new Set(tokenise(`${name} ${definition}`).flatMap((word) => wordIds.get(word) ?? []))];
  });
  const news: News = {
    vocabulary: words.length,
    topics,
    embeddings,
    articles,
    courses,
    labelWords,
    labelled,
  };
  return { news, documents };
}

export function readInputs(
  input: Scope & { modelId?: number },
  purpose: 'comparison' | 'timeline',
  until?: Day,
) {
  return readProject(input.project, (database) => {
    const frame = readPanel(database, input, purpose);
    const text = input.modelId ? readNews(database, input, input.modelId, frame, until) : undefined;
    return { ...frame, news: text?.news, documents: text?.documents };
  });
}
