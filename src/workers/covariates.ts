import type { Database } from 'better-sqlite3';
import { NONE } from '../domain/corpus.ts';
import type { Dataset, SignalData } from '../domain/dataset.ts';
import { formatDay, type Day } from '../domain/day.ts';
import type { ForecastSettings } from '../domain/forecast.ts';
import { Refusal } from '../domain/refusal.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset } from '../main/store/read/dataset.ts';
import { readMeasures } from '../main/store/read/labels.ts';
import { readPlaceNames, readPlaces } from '../main/store/read/places.ts';
import { readArray, readReading } from '../main/store/read/topics.ts';
import { checkCovariate } from '../methods/forecast/covariate-check.ts';
import { indexSignal, weeklySignals, type WeeklyReading } from '../methods/forecast/derived.ts';
import { panelAsOf, predictForward, withLabelsInUse } from '../methods/interventions/forward.ts';
import { upTo } from '../methods/interventions/panel.ts';
import { sum } from '../methods/numerics/summaries.ts';
import { readNews, readPanel } from './interventions-inputs.ts';

/** Rarer measures only count towards the total, so that they cannot swamp the models with inputs. */
const MOST_LABELS = 5;

interface Request {
  project: string;
  /** Models learn from nothing after this Saturday. */
  until: Day;
  lastOrigin: Day;
}

interface NewsSource {
  collectionId: number;
  modelId: number;
}

export function index({ project, lastOrigin, seed }: Request & { seed: number }): SignalData[] {
  return [
    indexSignal(
      readProject(project, (database) => readDataset(database)),
      lastOrigin,
      seed,
    ),
  ];
}

export function topics(input: Request & { news: NewsSource }): SignalData[] {
  return readProject(input.project, (database) => {
    const { id, header } = readReading(database, input.news.modelId, input.news.collectionId);
    const shares = readArray(database, id, 'courseShares', Float32Array);
    const documents = readArray(database, id, 'courseDocuments', Int32Array);
    const [count, weeks] = [header.shares.length, header.weeks.length];
    const readings = [...documents.keys()]
      .filter((cell) => documents[cell] > 0)
      .map((cell) => ({
        placeId: header.placeIds[Math.floor(cell / weeks)],
        week: header.weeks[cell % weeks],
        weight: documents[cell],
        values: shares.subarray(cell * count, (cell + 1) * count),
      }));
    const names = upTo(count).map((topic) => `share of topic ${topic + 1}`);
    return weeklySignals({ names, readings }, readPlaces(database), input.until);
  });
}

function predictInterventions(database: Database, input: Request & { news?: NewsSource; trainId?: number }) {
  const { project, until, trainId } = input;
  const measures = readMeasures(database);
  const names = readPlaceNames(database);
  const followed = new Set(measures.placeIds.filter((_, record) => measures.days[record] <= until));
  const placed = ({ modelId, collectionId }: NewsSource) =>
    readReading(database, modelId, collectionId).header.placeIds.some((id) => id !== NONE);
  const news = input.news && (trainId || placed(input.news)) ? input.news : undefined;
  if (followed.size === 0 && !(trainId && news)) return undefined;
  const countries = trainId ? undefined : [...followed].map((id) => names.get(id)!);
  const scope = { project, onId: news?.collectionId, trainId, countries, to: input.lastOrigin };
  const frame = readPanel(database, scope, 'timeline');
  const panel = trainId ? frame.panel : panelAsOf(frame.panel, until);
  if (panel.labels.length === 0) return undefined;
  const text = news && readNews(database, scope, news.modelId, { ...frame, panel }, until).news;
  const known = trainId && text ? withLabelsInUse(panel, text) : { panel, news: text };
  return { panel: known.panel, probabilities: predictForward(known.panel, known.news, until) };
}

/** `trainId` names labelled documents, for a project with no recorded measures. */
export function interventions(input: Request & { news?: NewsSource; trainId?: number }): SignalData[] {
  return readProject(input.project, (database) => {
    const { panel, probabilities = [] } = predictInterventions(database, input) ?? {};
    const all = probabilities.flatMap((values, cell): WeeklyReading[] => {
      const { places, weeks } = panel!;
      const placeId = places[Math.floor(cell / weeks.length)].id;
      return values ? [{ placeId, week: weeks[cell % weeks.length], weight: 1, values }] : [];
    });
    const early = all.filter(({ week }) => week <= input.until);
    if (!panel || early.length === 0)
      throw new Refusal(
        `Interventions cannot be predicted from what was known by ${formatDay(input.until)}. Start later, or import earlier measures or labelled news.`,
      );
    const totals = panel.labels.map((_, label) => sum(early.map(({ values }) => values[label])));
    const commonest = [...totals.keys()]
      .sort((one, other) => totals[other] - totals[one])
      .slice(0, MOST_LABELS);
    const names = [
      'predicted interventions',
      ...commonest.map((label) => `chance of ${panel.labels[label]}`),
    ];
    const readings = all.map(({ values, ...reading }) => ({
      ...reading,
      values: [sum(Array.from(values)), ...commonest.map((label) => values[label])],
    }));
    return weeklySignals({ names, readings }, readPlaces(database), input.until);
  });
}

export function check(
  input: { dataset: Dataset; settings: ForecastSettings } & Parameters<typeof checkCovariate>[2],
) {
  return checkCovariate(input.dataset, input.settings, input);
}
