import { STEP_DAYS } from '../../domain/step.ts';
import { listed } from '../../domain/words.ts';
import { clamp } from '../numerics/summaries.ts';
import type { History } from './history.ts';
import { shortfallsOf } from './shortfall.ts';

/** A series on the log scale. Each entry uses only values up to its own period, and a gap repeats the entry before. */
export interface Course {
  /** Without `spike`. NaN before the first report. */
  log: Float64Array;
  /** The part of a sudden jump that may be a backlog or a missed report. */
  spike: Float64Array;
  /** Exponentially weighted means of `log` over the periods before, one for each of MEMORY_GAINS. */
  means: Float64Array[];
  /** The typical size of a change. */
  volatility: Float64Array;
  /** Half the typical difference between one change and the next: small for a smooth curve, however steep. */
  noise: Float64Array;
}

export interface Dynamics {
  history: History;
  /** One for each place of the history. */
  courses: Course[];
  /** All places together: the running sum of their mean change. */
  common: Course;
  notes: string[];
}

/** The last period, then memories of about 2, 5 and 25 periods. */
const MEMORY_GAINS = [1, 0.5, 0.2, 0.04];
const SIZE_GAIN = 0.2;
/** The noise assumed before any is seen. Part of it cancels between places. */
const FIRST_NOISE = { place: 0.2, area: 0.1 };
/** A report that falls further short than this is no more likely to be a real fall. */
const DEEPEST_SHORTFALL = -1;
/** On a daily grid, growth from week to week is the mean over this many days. */
const RECENT_DAYS = 5;
/** Added before taking logarithms, so that steps among the smallest counts are not read as steep growth. */
const OFFSET = 3;

export const toLog = (value: number) => Math.log(value + OFFSET);
export const fromLog = (log: number) => Math.exp(log) - OFFSET;

/** How far a value stands out from both of the two before it, in so far as that passes `usual`. */
function spikeOf(value: number, previous: number, older: number, usual: number): number {
  const jump = value - clamp(value, Math.min(previous, older), Math.max(previous, older));
  return Math.abs(jump) > usual ? jump - usual ** 2 / jump : 0;
}

/** Moves a typical size towards a new one, which one wild value cannot take over. */
function updatedSize(typical: number, size: number, seen: number): number {
  return (
    typical + Math.max(SIZE_GAIN, 1 / (seen + 1)) * (Math.min(Math.abs(size), 3 * typical + 0.1) - typical)
  );
}

/** A `shortfall` of the last period is set aside as its spike. */
function courseOf(logs: Float64Array, firstNoise: number, shortfall?: number): Course {
  // One allocation for all the series: a thousand places would otherwise spend more time allocating than computing.
  const memory = new Float64Array((4 + MEMORY_GAINS.length) * logs.length).fill(NaN);
  let used = 0;
  const series = () => memory.subarray(used, (used += logs.length));
  const course: Course = {
    log: series(),
    spike: series().fill(0),
    means: MEMORY_GAINS.map(series),
    volatility: series(),
    noise: series(),
  };
  const first = logs.findIndex((log) => !Number.isNaN(log));
  const means = MEMORY_GAINS.map(() => logs[first]);
  let [previous, older, change, volatility, noise, seen] = [logs[first], NaN, 0, 0.25, firstNoise, 1];
  for (let time = first; time < logs.length; time++) {
    for (let memory = 0; memory < means.length; memory++) course.means[memory][time] = means[memory];
    if (time > first && !Number.isNaN(logs[time])) {
      seen++;
      const usual = 0.7 + 3 * volatility;
      // After a gap, a jump is only the change that went unseen.
      if (!Number.isNaN(logs[time - 1])) course.spike[time] = spikeOf(logs[time], previous, older, usual);
      const short = time === logs.length - 1 ? shortfall : undefined;
      const log = logs[time] - (short ?? course.spike[time]);
      if (short) course.spike[time] = Math.max(short, DEEPEST_SHORTFALL);
      const newChange = log - means[0];
      volatility = updatedSize(volatility, newChange, seen);
      if (seen > 2) noise = updatedSize(noise, (newChange - change) / 2, seen);
      for (let memory = 0; memory < means.length; memory++)
        means[memory] += Math.max(MEMORY_GAINS[memory], 1 / seen) * (log - means[memory]);
      change = newChange;
      older = previous;
      previous = logs[time];
    }
    course.log[time] = means[0];
    course.volatility[time] = volatility;
    course.noise[time] = noise;
  }
  return course;
}

/** The running sum of the places' mean change, in which large and steady places count for more. */
function commonLogs({ places, length }: History, courses: Course[]): Float64Array {
  const changes = new Float64Array(length);
  const weights = new Float64Array(length);
  places.forEach(({ values }, place) => {
    const { log, noise } = courses[place];
    for (let time = 1; time < length; time++) {
      const level = (values[time] + values[time - 1]) / 2 + 0.1;
      if (Number.isNaN(level)) continue;
      const weight = Math.sqrt(level) / (0.02 + 1 / level + noise[time] ** 2);
      changes[time] += weight * clamp(log[time] - log[time - 1], -1, 1);
      weights[time] += weight;
    }
  });
  const logs = new Float64Array(length);
  for (let time = 1; time < length; time++) logs[time] = logs[time - 1] + changes[time] / (weights[time] + 1);
  return logs;
}

function computeDynamics(history: History): Dynamics {
  const logs = new Float64Array(history.length);
  const withShortfalls = (shortfalls?: Map<number, number>) => {
    const courses = history.places.map(({ values }, place) => {
      for (let time = 0; time < logs.length; time++) logs[time] = toLog(values[time]);
      return courseOf(logs, FIRST_NOISE.place, shortfalls?.get(place));
    });
    return { history, courses, common: courseOf(commonLogs(history, courses), FIRST_NOISE.area), notes: [] };
  };
  const asReported = withShortfalls();
  const shortfalls = shortfallsOf(asReported);
  if (shortfalls.size === 0) return asReported;
  const names = listed([...shortfalls.keys()].map((place) => history.places[place].series.name).sort());
  const note = `The last report is so low that it may be incomplete, and most of its fall is set aside until the next: ${names}.`;
  return { ...withShortfalls(shortfalls), notes: [note] };
}

const computed = new WeakMap<History, Dynamics>();

/** Fitting and predicting share one. */
export function dynamicsOf(history: History): Dynamics {
  if (!computed.has(history)) computed.set(history, computeDynamics(history));
  return computed.get(history)!;
}

/** How far a course lies above each of its means: the last change, then rises over longer and longer spans. */
export function risesOf({ log, means }: Course, time: number): number[] {
  return means.map((mean) => log[time] - mean[time]);
}

/** How far a course lies above its longest mean, up to about sevenfold. */
export function waveHeight({ log, means }: Course, time: number): number {
  return clamp(log[time] - means.at(-1)![time], 0, 2);
}

/** The change since the same weekdays a week before, shrunk while few days have one. NaN if none has. */
export function weeklyGrowth(log: Float64Array, time: number): number {
  let [total, count] = [0, 0];
  for (let day = time; day > time - RECENT_DAYS && !Number.isNaN(log[day] - log[day - 7]); day--) {
    total += log[day] - log[day - 7];
    count++;
  }
  return count > 0 ? total / (count + 0.5) : NaN;
}

/** The mean of `valueAt` within a week of this time in each earlier year, shrunk by one more year of zeros. */
function seasonalMean({ period }: History, time: number, valueAt: (then: number) => number): number {
  const year = 365.25 / STEP_DAYS[period];
  const reach = Math.floor(7 / STEP_DAYS[period]);
  let total = 0;
  let count = 2 * reach + 1;
  for (let back = year; back <= time; back += year) {
    const centre = Math.round(time - back);
    for (let then = Math.max(0, centre - reach); then <= centre + reach; then++) {
      const value = valueAt(then);
      if (Number.isNaN(value)) continue;
      total += value;
      count++;
    }
  }
  return total / count;
}

/** From earlier years: all places' change over the coming periods, and how far this place then stood above where it is now. */
export function seasonOf(
  { history, courses, common }: Dynamics,
  place: number,
  time: number,
  ahead: number,
): number[] {
  const { log } = courses[place];
  const later = (series: Float64Array, then: number) =>
    then + ahead <= time ? series[then + Math.round(ahead)] : NaN;
  return [
    seasonalMean(history, time, (then) => later(common.log, then) - common.log[then]),
    seasonalMean(history, time, (then) => later(log, then) - log[time]),
  ];
}
