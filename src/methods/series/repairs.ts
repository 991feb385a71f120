import { describeDay } from '../../domain/day.ts';
import type { Repair, RepairKind, Series, SignalKind } from '../../domain/signal.ts';
import { formatNumber } from '../../domain/words.ts';
import { withoutLapses, type ProposeLapse } from './lapses.ts';

/** Lists a repair of one report, and says whether it is switched on. */
type Propose = (kind: RepairKind, report: number, description: string) => boolean;

/** A mistyped total is often copied into the next report. More than this many is a revision. */
const MOST_STRAY_TOTALS = 2;

/** New counts, built period by period, from which a later correction can be taken back. */
class Counts {
  firstDay: number[] = [];
  lastDay: number[] = [];
  value: number[] = [];

  add(firstDay: number, lastDay: number, value: number): void {
    this.firstDay.push(firstDay);
    this.lastDay.push(lastDay);
    this.value.push(value);
  }

  /** Takes `amount` in proportion from the latest periods that hold ten times as much, so that the curve keeps its shape. */
  takeBack(amount: number): void {
    let start = this.value.length;
    let held = 0;
    while (start > 0 && held < 10 * amount) held += Math.max(0, this.value[--start]);
    const share = held > amount ? 1 - amount / held : 0;
    for (let index = start; index < this.value.length; index++) {
      if (this.value[index] > 0) this.value[index] *= share;
    }
  }

  toSeries(): Series {
    return {
      firstDay: new Int32Array(this.firstDay),
      lastDay: new Int32Array(this.lastDay),
      value: new Float64Array(this.value),
    };
  }
}

/** The fewest reports before and from `fall` on without which the totals rise; earlier ones give way first. */
function strayTotals(totals: Float64Array, kept: number[], fall: number): number[] | undefined {
  for (let count = 1; count <= MOST_STRAY_TOTALS; count++) {
    for (let before = Math.min(count, kept.length); before >= 0; before--) {
      const next = fall + count - before;
      const previous = kept[kept.length - before - 1];
      // With no earlier total to rise from, only a lone first total can be told from a restart.
      const rises = previous === undefined ? count === 1 : totals[next] >= totals[previous];
      if (next >= totals.length || !rises) continue;
      const from = Array.from({ length: next - fall }, (_, offset) => fall + offset);
      return [...kept.slice(kept.length - before), ...from];
    }
  }
  return undefined;
}

/** The reports left once mistyped totals are set aside. */
function trustedTotals({ value: totals }: Series, propose: Propose): number[] {
  const kept: number[] = [];
  const judged = new Set<number>();
  const setAside = new Set<number>();
  for (let report = 0; report < totals.length; report++) {
    const previous = totals[kept[kept.length - 1]];
    if (totals[report] < previous && !judged.has(report)) {
      // A last total that has collapsed may be a slip or a fresh start: only the next report can tell.
      const collapsed = report === totals.length - 1 && totals[report] < previous / 2;
      for (const stray of strayTotals(totals, kept, report) ?? (collapsed ? [report] : [])) {
        if (judged.has(stray)) continue;
        judged.add(stray);
        const conflict =
          stray < report
            ? `above the later total of ${formatNumber(totals[report])}`
            : `below the earlier total of ${formatNumber(previous)}`;
        const description = `The total of ${formatNumber(totals[stray])} is ${conflict}. It is set aside, and the totals around it are used.`;
        if (!propose('stray-total', stray, description)) continue;
        setAside.add(stray);
        if (stray < report) kept.splice(kept.lastIndexOf(stray), 1);
      }
    }
    if (!setAside.has(report)) kept.push(report);
  }
  return kept;
}

function countsFromTotals(reports: Series, propose: Propose): Series {
  const { lastDay, value: totals } = reports;
  const unrepaired = new Set<number>();
  const kept = trustedTotals(reports, (kind, report, description) => {
    const applied = propose(kind, report, description);
    if (!applied) unrepaired.add(report);
    return applied;
  });
  const counts = new Counts();
  // The first total covers an unknown span, so it is no period's count.
  for (let index = 1; index < kept.length; index++) {
    const previous = kept[index - 1];
    const report = kept[index];
    let count = totals[report] - totals[previous];
    if (count < 0 && !unrepaired.has(previous) && !unrepaired.has(report)) {
      const fall = `The total falls from ${formatNumber(totals[previous])} on ${describeDay(lastDay[previous])} to ${formatNumber(totals[report])}`;
      if (totals[report] < totals[previous] / 2) {
        const description = `${fall} and goes on from there. It is read as counting from zero again.`;
        if (propose('restarted-total', report, description)) count = totals[report];
      } else {
        const description = `${fall}. The difference is taken from earlier counts, and this period's count is unknown.`;
        if (propose('revised-total', report, description)) {
          counts.takeBack(-count);
          continue;
        }
      }
    }
    counts.add(lastDay[previous] + 1, lastDay[report], count);
  }
  return counts.toSeries();
}

function withoutNegativeCounts(reports: Series, propose: Propose): Series {
  let sound = 0;
  while (reports.value[sound] >= 0) sound++;
  if (sound === reports.value.length) return reports;
  const counts = new Counts();
  reports.value.forEach((value, report) => {
    const repaired =
      value < 0 &&
      propose(
        'negative-count',
        report,
        `The count of ${formatNumber(value)} corrects earlier reports. It is taken from them, and this period counts as zero.`,
      );
    if (repaired) counts.takeBack(-value);
    counts.add(reports.firstDay[report], reports.lastDay[report], repaired ? 0 : value);
  });
  return counts.toSeries();
}

/** One place's reports as new counts or levels, with every repair that they call for. A measurement, such as rain, may stop and start. */
export function repairSeries(
  reports: Series,
  kind: SignalKind,
  placeId: number,
  isApplied: (key: string, evident: boolean) => boolean,
  measurement = false,
): { series: Series; repairs: Repair[] } {
  const repairs: Repair[] = [];
  if (kind === 'level') return { series: reports, repairs };
  const propose: ProposeLapse = (repairKind, day, description, evident) => {
    const key = `${repairKind}:${placeId}:${day}`;
    const applied = isApplied(key, evident);
    repairs.push({ key, kind: repairKind, placeId, day, description, evident, applied });
    return applied;
  };
  const totals = kind === 'cumulative';
  const counts = (totals ? countsFromTotals : withoutNegativeCounts)(
    reports,
    (repairKind, report, description) => propose(repairKind, reports.lastDay[report], description, true),
  );
  if (measurement) return { series: counts, repairs };
  // The zero that stands for a negative count is no lapse in reporting.
  const corrected = new Set(repairs.map(({ day }) => day));
  const series = withoutLapses(
    counts,
    totals,
    (repairKind, day, ...rest) => !corrected.has(day) && propose(repairKind, day, ...rest),
  );
  return { series, repairs: repairs.sort((one, other) => one.day - other.day) };
}
