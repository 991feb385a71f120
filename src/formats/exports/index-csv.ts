import { formatDay } from '../../domain/day.ts';
import type { SpreadSeries } from '../../domain/index-view.ts';
import { WHOLE_AREA } from '../../domain/place.ts';
import type { IndexResult, IndexSeries } from '../../domain/synthetic-index.ts';
import { compareNames } from '../../domain/words.ts';
import { csvNumber, csvPrefix, csvText } from './csv.ts';

/** The whole area, and then the places by name. */
export function indexLocations({ whole, places }: IndexResult): (IndexSeries & { name: string })[] {
  return [
    { ...whole, name: WHOLE_AREA },
    ...places.toSorted((one, other) => compareNames(one.name, other.name)),
  ];
}

export function indexCsv(result: IndexResult): string {
  const dates = result.days.map(formatDay);
  const blocks = indexLocations(result).map(({ name, index, low, high }) => {
    const prefix = csvPrefix([name]);
    const numbers = (period: number) => [index, low, high].map((own) => csvNumber(own[period] ?? NaN, 10));
    return dates.map((date, period) => `${prefix}${date},${numbers(period).join()}\n`).join('');
  });
  return `location,date,index,low,high\n${blocks.join('')}`;
}

export function spreadCsv({ days, values }: SpreadSeries): string {
  return csvText([['date', 'spread'], ...days.map((day, period) => [formatDay(day), values[period]])]);
}
