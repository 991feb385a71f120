import {
  SECONDS_PER_DAY,
  SECONDS_PER_HOUR,
  type Grid,
  type Moment,
  type Span,
} from '../../formats/grids/grid.ts';
import { spanOf } from '../../formats/grids/times.ts';
import type { Quantity } from '../../formats/grids/units.ts';
import { sampledLayers, type Sampling } from './grid-sampling.ts';

/** ERA5-Land has cells of 0.1°, and ERA5 of 0.25°. */
const LAND_CELL = 0.11;
/** Millimetres. A smaller change may be the rounding of packed values. */
const TRACE = 0.01;
const TELLING_CHANGES = 200;

const accumulationDay = (moment: Moment) => Math.ceil(moment / SECONDS_PER_DAY);

/** ERA5 and ERA5-Land label their rain alike. A running total shows itself by never falling within a day. */
async function accumulates(grid: Grid, sampling: Sampling, quantity: Quantity): Promise<boolean> {
  let [rises, falls] = [0, 0];
  let previous: Float64Array | undefined;
  for await (const [layer, values] of sampledLayers(grid, sampling, quantity)) {
    if (
      previous &&
      accumulationDay(grid.stamps[layer - 1].start) === accumulationDay(grid.stamps[layer].start)
    ) {
      for (let cell = 0; cell < values.length; cell++) {
        if (values[cell] > previous[cell] + TRACE) rises++;
        if (values[cell] < previous[cell] - TRACE) falls++;
      }
    }
    if (falls > TELLING_CHANGES) break;
    previous = values;
  }
  return rises + falls > 0
    ? falls <= rises / 100
    : Math.abs(grid.longitudes[1] - grid.longitudes[0]) < LAND_CELL;
}

/** The time that each layer covers, or undefined for a layer that is not needed, and the seconds that its values are given per. */
export async function spansOf(
  grid: Grid,
  sampling: Sampling,
  quantity: Quantity,
  gap: number,
): Promise<{ spans: (Span | undefined)[]; per?: number; accumulated?: boolean }> {
  const spans = grid.stamps.map((stamp) => spanOf(stamp, gap));
  const { per } = quantity;
  const isEra5 = quantity.isAmount && !per && grid.variable === 'tp' && grid.stamps[0].end === undefined;
  if (!isEra5) return { spans, per };
  // ERA5's monthly means are in metres a day.
  if (gap > SECONDS_PER_DAY) return { spans, per: SECONDS_PER_DAY };
  if (gap === SECONDS_PER_DAY && (grid.isDatedByDay || grid.stamps[0].start % SECONDS_PER_DAY !== 0))
    return { spans };
  // Its rain is stamped at the end of the hour, so the total at midnight is that of the day before.
  const before = (end: Moment, seconds: number) => ({ start: end - seconds, end });
  if (!(await accumulates(grid, sampling, quantity)))
    return { spans: grid.stamps.map(({ start }) => before(start, SECONDS_PER_HOUR)) };
  return {
    spans: grid.stamps.map(({ start }) =>
      start % SECONDS_PER_DAY === 0 ? before(start, SECONDS_PER_DAY) : undefined,
    ),
    accumulated: true,
  };
}
