import { describeDay, type Day } from '../../domain/day.ts';
import type { RepairKind, Series } from '../../domain/signal.ts';
import { counted, formatNumber } from '../../domain/words.ts';
import { median } from '../numerics/summaries.ts';

/** Lists a repair of the period that ends on `day`, and says whether it is switched on. */
export type ProposeLapse = (kind: RepairKind, day: Day, description: string, evident: boolean) => boolean;

/** What is usual is the median of at least this many reports, which cover at least this many days. */
const USUAL_REPORTS = 4;
const USUAL_DAYS = 14;
/** A report is much too low under this share of the usual rate. */
const LOW_SHARE = 0.1;
/** No epidemic falls to this share from one report to the next, and stays there. */
const SILENT_SHARE = 0.01;
/** Below these counts for a report, chance explains too much: the first to list a repair, the second to apply it. */
const NOTABLE_COUNT = 20;
const LARGE_COUNT = 100;

/** Counts as reported, which every rule reads, and as repaired, which they write. */
class Reporting {
  readonly given: Series;
  #repaired: Float64Array | undefined;

  constructor(given: Series) {
    this.given = given;
  }

  /** Copied on first use, since most series need no repair. */
  get repaired(): Float64Array {
    return (this.#repaired ??= this.given.value.slice());
  }

  get isRepaired(): boolean {
    return this.#repaired !== undefined;
  }

  days(first: number, last = first): number {
    return this.given.lastDay[last] - this.given.firstDay[first] + 1;
  }

  /** NaN beyond the last report. */
  rate(report: number): number {
    return this.given.value[report] / this.days(report);
  }

  follows(report: number): boolean {
    return this.given.firstDay[report] === this.given.lastDay[report - 1] + 1;
  }

  /** The daily rates of the reports just before `report`, or none if there are too few. */
  ratesBefore(report: number): number[] {
    let first = report - USUAL_REPORTS;
    while (first >= 0 && this.days(first, report - 1) < USUAL_DAYS) first--;
    const rates: number[] = [];
    for (let earlier = first; earlier >= 0 && earlier < report; earlier++) rates.push(this.rate(earlier));
    return rates;
  }

  /** Whether the same weekday was low in one of the two weeks before. */
  isWeekdayLull(report: number, usual: number): boolean {
    const { lastDay } = this.given;
    if (this.days(report) >= 7) return false;
    for (let earlier = report - 1; lastDay[report] - lastDay[earlier] <= 14; earlier--) {
      if ((lastDay[report] - lastDay[earlier]) % 7 === 0 && this.rate(earlier) < usual / 2) return true;
    }
    return false;
  }
}

/** Judges the much-too-low reports that begin at `first`, if any do, and returns the last report dealt with. */
function repairLull(reporting: Reporting, first: number, totals: boolean, propose: ProposeLapse): number {
  const { value, firstDay, lastDay } = reporting.given;
  const before = reporting.ratesBefore(first);
  // The highest rate bounds the median, and rules out most reports without a sort.
  const highest = Math.max(...before);
  if (highest * reporting.days(first) < NOTABLE_COUNT || reporting.rate(first) > LOW_SHARE * highest)
    return first;
  const usual = median(before);
  const isLow = (report: number) => value[report] >= 0 && reporting.rate(report) <= LOW_SHARE * usual;
  if (!(usual * reporting.days(first) >= NOTABLE_COUNT) || !isLow(first)) return first;
  let next = first + 1;
  while (reporting.follows(next) && isLow(next)) next++;
  const days = reporting.days(first, next - 1);
  if (days < 7 && reporting.isWeekdayLull(first, usual)) return next - 1;

  const reports = next - first;
  const reported = value.subarray(first, next).reduce((sum, count) => sum + count, 0);
  const usualCount = (usual * days) / reports;
  const steady = before.every((rate) => rate >= usual / 3);
  const lull = `${counted(reports, 'report')} from ${describeDay(firstDay[first])} with ${formatNumber(reported)} in all, where about ${formatNumber(Math.round(usual * days))} would be usual`;

  // A surge stays high, whereas a backlog is over with one report.
  const stays = reporting.rate(next + 1) > 0.8 * reporting.rate(next);
  if (reporting.follows(next) && reporting.rate(next) >= 1.5 * usual && !stays) {
    const madeUp = (value[next] - usual * reporting.days(next)) / (usual * days - reported);
    // A running total is often a day or two old, which says little about when its cases occurred.
    const evident =
      steady &&
      (!totals || days > 2) &&
      madeUp >= 0.5 &&
      madeUp <= 2 &&
      usualCount >= (reported > 0 ? LARGE_COUNT : 0);
    const description = `The count of ${formatNumber(value[next])} follows ${lull}. The repair shares their sum evenly among their days.`;
    if (propose('backlog', lastDay[next], description, evident)) {
      const rate = (reported + value[next]) / reporting.days(first, next);
      for (let report = first; report <= next; report++)
        reporting.repaired[report] = rate * reporting.days(report);
    }
    return next;
  }

  const goesOn = next === value.length;
  const abrupt = reporting.rate(first - 1) >= usual / 2;
  if (abrupt && (reported === 0 || (goesOn && reports > 1 && usualCount >= LARGE_COUNT))) {
    // A total that moves again accounts for the days on which it stood still.
    const evident =
      steady &&
      reported <= SILENT_SHARE * usual * days &&
      reports > 1 &&
      usualCount >= LARGE_COUNT / 2 &&
      (goesOn || !totals);
    const description = `${totals ? 'The total stalls' : 'Counts drop abruptly'}: ${lull}. The repair takes these periods as unknown.`;
    if (propose('stopped', lastDay[first], description, evident)) reporting.repaired.fill(NaN, first, next);
  }
  return next - 1;
}

/** Judges the copies of the report before `first`, and returns the last of them. */
function repairCopies(reporting: Reporting, first: number, propose: ProposeLapse): number {
  const { value, lastDay } = reporting.given;
  let next = first + 1;
  while (reporting.follows(next) && value[next] === value[first]) next++;
  const before = reporting.ratesBefore(first);
  const change = median(before.slice(1).map((rate, index) => Math.abs(rate - before[index])));
  // A normal change with median size m is exactly zero about 0.27 / m of the time.
  const chance = (0.27 / (change * reporting.days(first))) ** (next - first);
  if (chance < 0.005) {
    const description = `The count of ${formatNumber(value[first])} is given again in the next ${counted(next - first, 'report')}, though counts here usually change. The repair takes the copies as unknown.`;
    // A total for several periods that was shared evenly among them looks the same, so this is never evident.
    if (propose('repeated', lastDay[first], description, false)) reporting.repaired.fill(NaN, first, next);
  }
  return next - 1;
}

/** New counts without lapses in reporting: backlogs, stops and copied reports. `totals` says that they came from running totals. */
export function withoutLapses(counts: Series, totals: boolean, propose: ProposeLapse): Series {
  const reporting = new Reporting(counts);
  const { value } = counts;
  for (let report = USUAL_REPORTS; report < value.length; report++) {
    if (value[report - 1] <= 0 || !reporting.follows(report)) continue;
    if (reporting.rate(report) <= reporting.rate(report - 1) / 4)
      report = repairLull(reporting, report, totals, propose);
    else if (!totals && value[report] >= LARGE_COUNT && value[report] === value[report - 1])
      report = repairCopies(reporting, report, propose);
  }
  if (!reporting.isRepaired) return counts;
  const { repaired } = reporting;
  if (!repaired.includes(NaN)) return { ...counts, value: repaired };
  const isKnown = (_: number, report: number) => !Number.isNaN(repaired[report]);
  return {
    firstDay: counts.firstDay.filter(isKnown),
    lastDay: counts.lastDay.filter(isKnown),
    value: repaired.filter(isKnown),
  };
}
