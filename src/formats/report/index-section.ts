import { formatNumber, formatSigned } from '../../domain/words.ts';
import type { ReportContent } from './content.ts';
import { aside, markup, staleNote, table } from './markup.ts';
import { timeChart } from './time-chart.ts';

const SHOWN_DAYS = 730;
const MOST_PLACES = 10;

const inTenths = (points: number) => Math.round(10 * points) / 10 || 0;

export function indexSection({ index }: ReportContent) {
  if (!index) return undefined;
  const { days, whole } = index.result;
  const points = days
    .map((day, period) => ({
      day,
      value: whole.index[period] ?? NaN,
      low: whole.low[period] ?? NaN,
      high: whole.high[period] ?? NaN,
    }))
    .filter(({ day, value }) => day > days.at(-1)! - SHOWN_DAYS && !Number.isNaN(value));
  if (points.length === 0) return undefined;
  const rows = index.ranking.map(({ name, latest, change, direction }) => [
    name,
    formatNumber(inTenths(latest)),
    change === null ? '' : formatSigned(inTenths(change)),
    direction,
  ]);
  const bands = [points.filter(({ low, high }) => Number.isFinite(low + high))];
  return markup`<p>${index.headline} ${index.spreadFinding ?? ''}</p>${staleNote(index.run.stale, 'index')}
${timeChart({ title: 'The Synthetic Index of the whole area', unit: 'index points', wide: true, lines: { median: points }, bands })}
${aside('The index sums up several signals in one number, and higher is worse. The band shows how far its members disagree; it is not a forecast interval.')}
${rows.length > 1 && table(['Place, highest first', 'Index', `Change in ${index.changeOver}`, 'Direction'], rows, MOST_PLACES)}`;
}
