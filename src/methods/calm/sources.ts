import type { Day } from '../../domain/day.ts';
import type { FeatureLabel } from '../../domain/explanation.ts';
import { RATE_BASE } from '../../domain/place.ts';
import { addSteps, periodEdges, STEP_DAYS, type Step } from '../../domain/step.ts';
import { counted } from '../../domain/words.ts';
import { describeFeature, FEATURE_NAMES, featureExtractor } from '../features/index.ts';
import type { Moment } from '../forecast/examples.ts';
import type { StageContext } from '../forecast/forecaster.ts';
import type { History } from '../forecast/history.ts';
import { median } from '../numerics/summaries.ts';
import type { PlaceSeries } from '../series/as-of.ts';
import { resample } from '../series/resample.ts';

/** One window of one signal, from which all of tsfresh's features are drawn. */
export interface Source {
  signal: string;
  area: FeatureLabel['area'];
  /** The spacing of the window's values, and their number. */
  sampling: Step;
  length: number;
}

export interface WindowFeature {
  source: Source;
  /** Its place in FEATURE_NAMES. */
  index: number;
}

type Data = Pick<StageContext, 'view' | 'history' | 'settings'>;

/** In weeks, or in periods where reports are further apart. */
const WINDOWS = [1, 2, 4, 6, 8];
/** A signal whose reports run late is read this much earlier at most, in the past as well as now. */
const LONGEST_LAG_DAYS = 62;

/** The last day of a moment's period. */
export function dayOfMoment({ view, history: { places, period } }: Data, { place, time }: Moment): Day {
  const { series, last, leads } = places[place];
  // A daily grid may end before the last report, on the last day on which offices were open.
  const end = period === 'day' ? view.origin - leads[0] : series.lastDay.at(-1)!;
  return addSteps(end, period, time - last);
}

/** Daily, unless nearly all reports cover a whole week or more, which days would only repeat. */
function samplingOf({ places, period }: History): Step {
  if (period !== 'week') return period;
  let uneven = 0;
  let reports = 0;
  for (const { series } of places) {
    reports += series.lastDay.length;
    series.lastDay.forEach((day, report) => (uneven += Math.sign((day - series.firstDay[report] + 1) % 7)));
  }
  return uneven > 0.2 * reports ? 'day' : 'week';
}

/** For each place of the history, the series whose mean stands for an area. */
function membersOf(
  { view, history }: Data,
  { signal, area }: Pick<Source, 'signal' | 'area'>,
): PlaceSeries[][] {
  const reporting = view.signal(signal).places.filter(({ value }) => value.length > 0);
  const byId = new Map(reporting.map((series) => [series.placeId, series]));
  // By name, so that rounding does not depend on the places' ids.
  const ordered = (all: PlaceSeries[]) => all.sort((one, other) => (one.name < other.name ? -1 : 1));
  if (!history.places.some(({ series }) => byId.has(series.placeId))) {
    const wholeArea = area === 'own' ? ordered(reporting) : [];
    return history.places.map(() => wholeArea);
  }
  return history.places.map(({ series }) =>
    ordered((area === 'own' ? [series.placeId] : series.neighbours).flatMap((id) => byId.get(id) ?? [])),
  );
}

export function sourcesOf(data: Data): Source[] {
  const { view, settings, history } = data;
  const sampling = samplingOf(history);
  const areas = settings.neighbours === false ? (['own'] as const) : (['own', 'neighbours'] as const);
  return view.signalNames
    .filter((signal) => signal === settings.signal || (settings.covariates?.includes(signal) ?? true))
    .sort()
    .flatMap((signal) => areas.map((area) => ({ signal, area })))
    .filter((subject) => membersOf(data, subject).some((members) => members.length > 0))
    .flatMap((subject) =>
      WINDOWS.map((window) => ({ ...subject, sampling, length: sampling === 'day' ? 7 * window : window })),
    );
}

/** Gaps take the nearest earlier value, or the first. Null if under half of the window is known. */
function filled(window: Float64Array): Float64Array | null {
  let latest = window.find(Number.isFinite)!;
  let unknown = 0;
  for (let at = 0; at < window.length; at++) {
    if (Number.isFinite(window[at])) latest = window[at];
    else unknown++;
    window[at] = latest;
  }
  return 2 * unknown > window.length ? null : window;
}

/** The mean over some places of their daily amounts, in each period between the edges. */
function meanWindow(
  members: PlaceSeries[],
  edges: Int32Array,
  { isLevel, asRate }: { isLevel: boolean; asRate: boolean },
): Float64Array | null {
  const totals = new Float64Array(edges.length - 1);
  const counts = new Float64Array(totals.length);
  for (const series of members) {
    const { value } = resample(series, isLevel ? 'level' : 'new', edges);
    const scale = asRate ? RATE_BASE / series.population! : 1;
    for (let at = 0; at < value.length; at++) {
      if (Number.isNaN(value[at])) continue;
      totals[at] += (scale * value[at]) / (isLevel ? 1 : edges[at + 1] - edges[at]);
      counts[at]++;
    }
  }
  return filled(totals.map((total, at) => total / counts[at]));
}

/** Counts of people or events are put per 10,000 people; measurements such as rain are not. */
function isCount(places: PlaceSeries[]): boolean {
  const positive = places.flatMap(({ value }) => [...value.subarray(-50)].filter((amount) => amount > 0));
  return 2 * positive.filter(Number.isInteger).length >= positive.length;
}

/** Returns a function that gives a source's window for a place of the history, as it stood on a day. */
export function windowReader(data: Data, source: Source): (place: number, day: Day) => Float64Array | null {
  const { signal, places } = data.view.signal(source.signal);
  const members = membersOf(data, source);
  const isLevel = signal.kind === 'level';
  const asRate = !isLevel && members.flat().every(({ population }) => population) && isCount(places);
  const lags = data.history.places.flatMap(({ last }, place) =>
    members[place]
      .slice(0, 1)
      .map(({ lastDay }) => dayOfMoment(data, { place, time: last }) - lastDay.at(-1)!),
  );
  const usualLag = Math.round(median(lags));
  const lag = usualLag > 0 && usualLag <= LONGEST_LAG_DAYS ? usualLag : 0;
  return (place, day) => {
    const edges = periodEdges(day - lag, source.sampling, -source.length, source.length);
    return meanWindow(members[place], edges, { isLevel, asRate });
  };
}

export function windowsOf(data: Data, source: Source, moments: Moment[]): (Float64Array | null)[] {
  const windowAt = windowReader(data, source);
  return moments.map((moment) => windowAt(moment.place, dayOfMoment(data, moment)));
}

/** One column for each of the wanted features of FEATURE_NAMES, with a row for each window. */
export function featureColumns(windows: (Float64Array | null)[], wanted: number[]): Float32Array[] {
  const extract = featureExtractor(wanted);
  const values = new Float64Array(FEATURE_NAMES.length);
  const columns = wanted.map(() => new Float32Array(windows.length).fill(NaN));
  windows.forEach((window, row) => {
    if (!window) return;
    extract(window, values);
    for (let at = 0; at < columns.length; at++) columns[at][row] = values[wanted[at]];
  });
  return columns;
}

export function describeSpan(periods: number, period: Step): string {
  const days = periods * STEP_DAYS[period];
  return period === 'month' || days % 7 ? counted(periods, period) : counted(days / 7, 'week');
}

export function labelOf({ source: { signal, area, sampling, length }, index }: WindowFeature): FeatureLabel {
  const window = describeSpan(length, sampling);
  const subject = area === 'own' ? signal : `${signal} in neighbouring places`;
  const words = `${describeFeature(index, subject)}, last ${window.replace(/^1 /, '')}`;
  return { name: FEATURE_NAMES[index], words, signal, window, area };
}
