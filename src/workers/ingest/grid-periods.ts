import { describeDay, type Day } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import { SECONDS_PER_DAY, type Moment, type Span } from '../../formats/grids/grid.ts';
import { zoneStatistics } from '../../methods/zones/statistics.ts';
import type { Sampling } from './grid-sampling.ts';

export interface ZonalPeriod {
  firstDay: Day;
  lastDay: Day;
  /** For each zone, what `zoneStatistics` gives. */
  statistics: number[][];
  layers: number;
}

interface OpenPeriod {
  sampling: Sampling;
  sums: Float64Array;
  seconds: number;
  layers: number;
}

/** Adds up layers cell by cell into days, or longer periods, and sums a period up by zone once all of it is there. */
export class PeriodSums {
  readonly complete: ZonalPeriod[] = [];
  readonly open = new Map<Day, OpenPeriod>();
  repeated = 0;
  private seen = new Map<Moment, { fileName: string; end: Moment; total: number }>();

  /** Values that hold over `per` seconds are weighted by the layer's length; 'mean' averages them; with neither they add up. */
  add(
    fileName: string,
    span: Span,
    values: Float64Array,
    sampling: Sampling,
    per: number | 'mean' | undefined,
  ): void {
    if (this.isRepeat(fileName, span, values)) return;
    const { start, end } = span;
    const days = Math.round((end - start) / SECONDS_PER_DAY);
    // A day of rain that starts at 06:00 or 09:00 counts for the date that has most of it.
    const firstDay =
      days > 0 ? Math.round((start - 1) / SECONDS_PER_DAY) + 0 : Math.floor(start / SECONDS_PER_DAY);
    const length = Math.max(1, days) * SECONDS_PER_DAY;
    const period = this.open.get(firstDay) ?? {
      sampling,
      sums: new Float64Array(values.length),
      seconds: 0,
      layers: 0,
    };
    if (period.sampling !== sampling)
      throw new Refusal(
        `${fileName} has another grid than the other files of ${describeDay(firstDay)}. Import one product at a time.`,
      );
    const seconds = days > 0 ? length : end - start;
    const weight = seconds / (per === 'mean' ? length : (per ?? seconds));
    for (let cell = 0; cell < values.length; cell++) period.sums[cell] += weight * values[cell];
    period.seconds += seconds;
    period.layers++;
    if (period.seconds !== length) return void this.open.set(firstDay, period);
    this.open.delete(firstDay);
    this.complete.push({
      firstDay,
      lastDay: firstDay + length / SECONDS_PER_DAY - 1,
      statistics: sampling.zones.map((zone) => zoneStatistics(zone, period.sums)),
      layers: period.layers,
    });
  }

  private isRepeat(fileName: string, { start, end }: Span, values: Float64Array): boolean {
    let total = 0;
    for (let cell = 0; cell < values.length; cell++) total += (cell + 1) * (values[cell] || 0);
    const earlier = this.seen.get(start);
    if (!earlier) this.seen.set(start, { fileName, end, total });
    else if (earlier.total === total && earlier.end === end) this.repeated++;
    else {
      throw new Refusal(
        `${earlier.fileName} and ${fileName} give different values for ${describeDay(Math.floor(start / SECONDS_PER_DAY))}. Keep one of them, such as the final run rather than the late one.`,
      );
    }
    return earlier !== undefined;
  }
}
