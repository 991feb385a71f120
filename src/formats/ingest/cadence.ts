import { calendarOf, endOfMonth, type Day } from '../../domain/day.ts';
import type { Cadence, Series, SignalKind } from '../../domain/signal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import type { Reports } from './reports.ts';

/** How many times each gap between one place's successive dates occurs. */
class Gaps {
  private counts = new Map<number, number>();
  total = 0;

  constructor(daysByPlace: ArrayLike<Day>[]) {
    for (const days of daysByPlace) {
      for (let index = 1; index < days.length; index++, this.total++) {
        const gap = days[index] - days[index - 1];
        this.counts.set(gap, (this.counts.get(gap) ?? 0) + 1);
      }
    }
  }

  share(test: (gap: number) => boolean): number {
    return [...this.counts].reduce((count, [gap, times]) => count + (test(gap) ? times : 0), 0) / this.total;
  }

  median(): number {
    let count = 0;
    const sorted = [...this.counts].sort(([one], [other]) => one - other);
    return sorted.find(([, times]) => 2 * (count += times) >= this.total)?.[0] ?? 1;
  }
}

function isMonthly(daysByPlace: Int32Array[], gaps: Gaps, allDays: Int32Array): boolean {
  if (gaps.share((gap) => gap >= 26 && gap <= 35) === 0 || gaps.share((gap) => gap < 21) > 0) return false;
  const sameDate =
    new Set(Array.from(allDays, (day) => (day === endOfMonth(day) ? 31 : calendarOf(day).date))).size === 1;
  const fourWeekly = gaps.share((gap) => gap % 28 === 0) === 1;
  const oncePerMonth = daysByPlace.every((days) => new Set(days.map(endOfMonth)).size === days.length);
  return oncePerMonth && (sameDate || (!fourWeekly && gaps.median() <= 35));
}

/** How often reports come, from each place's ordered dates; undefined if there is only one date. */
export function cadenceOfDays(daysByPlace: Int32Array[]): Cadence | undefined {
  const distinct = new Set<Day>();
  for (const days of daysByPlace) for (const day of days) distinct.add(day);
  const allDays = Int32Array.from(distinct).sort();
  const gaps = new Gaps(daysByPlace);
  if (gaps.total === 0) return undefined;
  if (isMonthly(daysByPlace, gaps, allDays)) return 'month';
  const overall = new Gaps([allDays]);
  for (const step of ['week', 'fortnight'] as const) {
    const days = STEP_DAYS[step];
    // A report that comes a day or two late, after a holiday, leaves the series weekly.
    const onTime = gaps.share((gap) => gap % days === 0);
    const nearly = gaps.share((gap) => gap >= days - 2 && (gap + 2) % days <= 4);
    const usual = Math.max(
      gaps.share((gap) => gap === days),
      overall.share((gap) => gap === days),
    );
    if (nearly === 1 && onTime >= 0.5 && usual >= (onTime === 1 && step === 'week' ? 0.1 : 0.3)) return step;
  }
  const covered = allDays.length / (allDays.at(-1)! - allDays[0] + 1);
  const daily = gaps.share((gap) => gap === 1);
  return daily >= 0.85 || (covered >= 2 / 3 && daily >= 0.3) ? 'day' : 'irregular';
}

/** The cadence of a file that gives whole periods, such as weeks or ranges; undefined if it gives plain dates. */
export function cadenceOfSpans(places: Reports[]): Cadence | undefined {
  const lengths = new Set<number>();
  for (const { firstDay, lastDay } of places)
    lastDay.forEach((day, report) => lengths.add(day - firstDay[report] + 1));
  const [length] = lengths;
  if (lengths.size === 1 && length === 1) return undefined;
  if (lengths.size === 1 && (length === 7 || length === 14)) return length === 7 ? 'week' : 'fortnight';
  const areMonths = places.every(({ firstDay, lastDay }) =>
    lastDay.every(
      (day, report) => day === endOfMonth(firstDay[report]) && calendarOf(firstDay[report]).date === 1,
    ),
  );
  return areMonths ? 'month' : 'irregular';
}

export function usualGap(daysByPlace: Int32Array[]): number {
  return new Gaps(daysByPlace).median();
}

export interface Timing {
  cadence: Cadence;
  kind: SignalKind;
  /** The file gives whole periods. */
  spans: boolean;
  dated: 'start' | 'end';
  /** The days that a place's first irregular report is taken to cover. */
  usualGap: number;
}

/** A place's known values of one signal, each with the days that it covers. `stored` is what the project has of it. */
export function datedSeries(reports: Reports, values: Float64Array, timing: Timing, stored?: Series): Series {
  const { cadence, kind, spans, dated } = timing;
  const given = reports.lastDay;
  const length = cadence === 'irregular' ? timing.usualGap : STEP_DAYS[cadence];
  const isRegular = cadence === 'week' || cadence === 'fortnight';
  const lastDay = given.map((day, report) => {
    if (spans) return day;
    if (cadence === 'month') return endOfMonth(day);
    if (dated === 'end' || (!isRegular && kind !== 'new')) return day;
    return cadence === 'irregular' && report + 1 < given.length ? given[report + 1] - 1 : day + length - 1;
  });
  const firstDay = lastDay.map((day, report) => {
    if (kind === 'cumulative') return day;
    if (spans) return reports.firstDay[report];
    if (cadence === 'month') return day - calendarOf(day).date + 1;
    if (!isRegular && (cadence === 'day' || kind === 'level')) return day;
    if (!isRegular && dated === 'start') return given[report];
    // A file may repeat only the latest reports, whose periods the project already knows.
    const held = report === 0 && stored ? stored.lastDay.indexOf(day) : -1;
    if (held >= 0) return stored!.firstDay[held];
    const previous =
      lastDay[report - 1] ?? stored?.lastDay.findLast((earlier) => earlier < day) ?? day - length;
    return !isRegular || Math.abs(day - previous - length) <= 2 ? previous + 1 : day - length + 1;
  });
  if (!values.some(Number.isNaN)) return { firstDay, lastDay, value: values };
  const isKnown = (_: number, report: number) => !Number.isNaN(values[report]);
  return {
    firstDay: firstDay.filter(isKnown),
    lastDay: lastDay.filter(isKnown),
    value: values.filter(isKnown),
  };
}

export const CADENCE_NAMES: Record<Cadence, string> = {
  day: 'daily',
  week: 'weekly',
  fortnight: 'fortnightly',
  month: 'monthly',
  irregular: 'irregular',
};
