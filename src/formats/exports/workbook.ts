import { utils, write, type CellObject, type WorkSheet } from '@e965/xlsx';
import { dayOf, type Day } from '../../domain/day.ts';
import { centralInterval, QUANTILE_LEVELS, quantilesAt } from '../../domain/forecast.ts';
import { showsWholeNumbers } from '../../domain/forecast-table.ts';
import { RATE_BASE } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { ForecastView } from '../../domain/views.ts';
import { viewWithWholeArea } from '../../domain/whole-area.ts';
import { formatNumber, listed } from '../../domain/words.ts';

type Cell = string | number | CellObject | null;

const REPORTED_PERIODS = 26;

/** Dates are written as day numbers, which no time zone can shift. */
export function dateCell(day: Day): CellObject {
  return { t: 'n', v: day - dayOf(1899, 12, 30), z: 'yyyy-mm-dd' };
}

/** The first row holds the headers. Strings become text cells, never formulas. */
export function tableSheet(rows: Cell[][]): WorkSheet {
  const sheet = utils.aoa_to_sheet(rows, { dense: true });
  sheet['!cols'] = rows[0].map((header, column) => ({
    wch: Math.max(column === 0 ? 24 : 12, String(header).length + 4),
  }));
  sheet['!autofilter'] = { ref: sheet['!ref']! };
  return sheet;
}

/** One table, whose days are given as `{ day }`, and a sheet of notes. */
export function tableWorkbook(name: string, rows: (Cell | { day: Day })[][], notes: string[]): Uint8Array {
  const cells = rows.map((row) =>
    row.map((cell) => (cell && typeof cell === 'object' && 'day' in cell ? dateCell(cell.day) : cell)),
  );
  const workbook = utils.book_new(tableSheet(cells), name);
  utils.book_append_sheet(workbook, utils.aoa_to_sheet(notes.map((note) => [note])), 'About');
  return write(workbook, { type: 'buffer', bookType: 'xlsx', compression: true, bookSST: true });
}

export function forecastWorkbook(
  view: ForecastView,
  { rates, simulated }: { rates: boolean; simulated: boolean },
): Uint8Array {
  const { run, headline, forecast, targetDays, observed } = viewWithWholeArea(view);
  const { signal, step, days, values } = observed;
  const withoutRate = rates ? observed.places.filter(({ population }) => !population) : [];
  if (withoutRate.length === observed.places.length) {
    throw new Refusal(
      'Rates need populations, and none is known. Import a population table, or export counts.',
    );
  }
  const unit = rates ? `${signal.name} per ${formatNumber(RATE_BASE)} people` : signal.name;
  const numberFormat = !rates && showsWholeNumbers(view.observed) ? '#,##0' : '#,##0.00##';
  const ending = `${step[0].toUpperCase()}${step.slice(1)} ending`;

  const summary: Cell[][] = [
    ['Place', ending, `Median (${unit})`, '50% low', '50% high', '95% low', '95% high'],
  ];
  const quantiles: Cell[][] = [
    ['Place', ending, ...QUANTILE_LEVELS.map((level) => `${formatNumber(100 * level)}%`)],
  ];
  const reported: Cell[][] = [['Place', ending, `Reported (${unit})`]];
  observed.places.forEach(({ id, name, population }, row) => {
    const scale = rates ? RATE_BASE / (population || NaN) : 1;
    const amount = (value: number): Cell =>
      Number.isNaN(value * scale) ? null : { t: 'n', v: value * scale, z: numberFormat };
    const index = forecast.placeIds.indexOf(id);
    targetDays.forEach((day, horizon) => {
      const predicted = quantilesAt(forecast, index, horizon + 1);
      const [inner, outer] = [centralInterval(predicted, 50), centralInterval(predicted, 95)];
      summary.push([
        name,
        dateCell(day),
        ...[inner.median, inner.low, inner.high, outer.low, outer.high].map(amount),
      ]);
      quantiles.push([name, dateCell(day), ...Array.from(predicted, amount)]);
    });
    const known = days.findLastIndex((day) => day <= forecast.origin) + 1;
    for (let period = Math.max(0, known - REPORTED_PERIODS); period < known; period++) {
      reported.push([name, dateCell(days[period]), amount(values[row * days.length + period])]);
    }
  });

  const notes = [
    ...(simulated ? ['These data are simulated.'] : []),
    ...(run.stale ? ['The data have changed since this forecast was made.'] : []),
    ...(withoutRate.length > 0
      ? [
          `No population is known for ${listed(
            withoutRate.map(({ name }) => name),
            20,
          )}.`,
        ]
      : []),
    ...forecast.notes,
  ];
  const about = utils.aoa_to_sheet([
    ['Finding', headline],
    ['Median', 'The outcome is as likely to be above it as below.'],
    ['50% low, high', 'The outcome should fall between these half of the time.'],
    ['95% low, high', 'The outcome should fall between these 19 times in 20.'],
    ['Empty cells', 'Unknown, which is not zero.'],
    ['Unit', unit],
    ['Data up to', dateCell(forecast.origin)],
    ['Model', forecast.model],
    ['Seed', String(run.seed)],
    ['EpiDesk version', run.appVersion],
    ...notes.map((note) => ['Note', note]),
  ]);
  about['!cols'] = [{ wch: 18 }, { wch: 120 }];

  const workbook = utils.book_new(tableSheet(summary), 'Forecast');
  utils.book_append_sheet(workbook, tableSheet(quantiles), 'All quantiles');
  utils.book_append_sheet(workbook, tableSheet(reported), 'Reported');
  utils.book_append_sheet(workbook, about, 'About');
  return write(workbook, { type: 'buffer', bookType: 'xlsx', compression: true, bookSST: true });
}
