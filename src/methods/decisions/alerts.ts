import { describeDay } from '../../domain/day.ts';
import { countsEvents, type Alert } from '../../domain/decisions.ts';
import { countedOnce, WHOLE_AREA } from '../../domain/place.ts';
import type { SeriesTable } from '../../domain/views.ts';
import { counted, listed } from '../../domain/words.ts';
import { mean } from '../numerics/summaries.ts';

const BASELINE = 7;
const LEAST_BASELINE = 3;
const DEVIATIONS = 3;
/** Puts the limit over a baseline of zeros at 1.5, so that a single case is no alert. */
const LEAST_DEVIATION = 0.5;
/** Periods left out before the one tested, so that a slow rise does not lift its own baseline. */
const GAPS = [
  ['C1', 0],
  ['C2', 2],
] as const;

const rowsOf = ({ places, days, values }: SeriesTable) =>
  places.map((_, place) => values.subarray(place * days.length, (place + 1) * days.length));

/** The rows' sum in one period against its baseline. Only rows known throughout count, so a place that joins is no rise. */
function compare(rows: Float64Array[], period: number, gap: number) {
  const periods: number[] = [];
  for (let past = Math.max(0, period - gap - BASELINE); past < period - gap; past++) {
    if (rows.some((row) => !Number.isNaN(row[period] + row[past]))) periods.push(past);
  }
  if (periods.length < LEAST_BASELINE) return undefined;
  const baseline = periods.map(() => 0);
  let observed = 0;
  let known = 0;
  for (const row of rows) {
    let all = row[period];
    for (let at = 0; at < periods.length; at++) all += row[periods[at]];
    if (Number.isNaN(all)) continue;
    for (let at = 0; at < periods.length; at++) baseline[at] += row[periods[at]];
    observed += row[period];
    known++;
  }
  if (known === 0) return undefined;
  const expected = Math.max(0, mean(baseline));
  const variance =
    baseline.reduce((total, count) => total + (count - expected) ** 2, 0) / (baseline.length - 1);
  // A few counts can agree by luck, but counts vary at least as a Poisson's do.
  const deviation = Math.max(Math.sqrt(Math.max(variance, expected)), LEAST_DEVIATION);
  return {
    observed,
    expected,
    limit: expected + DEVIATIONS * deviation,
    score: (observed - expected) / deviation,
  };
}

/** Spares most counts the full test: no limit is below m + 3√m, where m is its baseline's mean. */
function isPlainlyUsual(row: Float64Array, period: number): boolean {
  for (const [, gap] of GAPS) {
    let total = 0;
    let known = 0;
    for (let past = Math.max(0, period - gap - BASELINE); past < period - gap; past++) {
      if (Number.isNaN(row[past])) continue;
      total += row[past];
      known++;
    }
    const expected = Math.max(0, total / known);
    if (row[period] >= expected + DEVIATIONS * Math.sqrt(expected)) return false;
  }
  return true;
}

/**
 * EARS C1 and C2 (Hutwagner 2003) for each place and for their sum, newest first. Levels and measurements have none.
 * They start at the period `first`. `only` keeps to one place, or with null to the sum.
 */
export function alertsOf(
  table: SeriesTable,
  { first = 0, only }: { first?: number; only?: number | null } = {},
): Alert[] {
  if (!countsEvents(table.signal)) return [];
  const rows = rowsOf(table);
  const alerts: Alert[] = [];
  function scan(placeId: number | null, name: string, parts: Float64Array[]): void {
    if (only !== undefined && placeId !== only) return;
    table.days.forEach((day, period) => {
      if (period < first || (parts.length === 1 && isPlainlyUsual(parts[0], period))) return;
      let strongest: Alert | undefined;
      for (const [method, gap] of GAPS) {
        const found = compare(parts, period, gap);
        if (found && found.score > (strongest?.score ?? DEVIATIONS))
          strongest = { placeId, name, day, ...found, method };
      }
      if (strongest) alerts.push(strongest);
    });
  }
  table.places.forEach(({ id, name }, place) => scan(id, name, [rows[place]]));
  const parts = countedOnce(table.places.map((place, row) => ({ ...place, values: rows[row] })));
  if (parts.length > 1)
    scan(
      null,
      WHOLE_AREA,
      parts.map(({ values }) => values),
    );
  return alerts.sort((one, other) => other.day - one.day || other.score - one.score);
}

/** The latest period in words. A place that could not be tested is not called quiet. */
export function describeAlerts(table: SeriesTable, alerts: Alert[]): string {
  const { step, days, signal } = table;
  if (!countsEvents(signal)) return `Alerts are for counts of new events, which ${signal.name} is not.`;
  const rows = rowsOf(table);
  const period = days.findLastIndex((_, at) => rows.some((row) => !Number.isNaN(row[at])));
  const tested =
    period < 0 ? 0 : rows.filter((row) => GAPS.some(([, gap]) => compare([row], period, gap))).length;
  if (tested === 0)
    return `Alerts need ${LEAST_BASELINE} known ${step}s before the one tested, and no place has them yet.`;
  const latest = alerts.filter(({ day }) => day === days[period]);
  const names = latest.filter(({ placeId }) => placeId !== null).map(({ name }) => name);
  if (names.length < latest.length) names.unshift('the whole area');
  const untested =
    tested < rows.length ? ` ${counted(rows.length - tested, 'place')} had too few reports to test.` : '';
  const found =
    names.length > 0 ? `counts were unusually high in ${listed(names)}` : 'no count was unusually high';
  return `In the ${step} to ${describeDay(days[period])}, ${found}.${untested}`;
}
