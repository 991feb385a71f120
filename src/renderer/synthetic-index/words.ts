import { describeDay } from '../../domain/day.ts';
import type { IndexSettings } from '../../domain/synthetic-index.ts';
import { formatNumber, formatSigned, listed } from '../../domain/words.ts';

export const FILTER_TITLES: Record<IndexSettings['filter'], string> = {
  'moving-average': 'Moving average',
  exponential: 'Exponential',
  butterworth: 'Butterworth',
  none: 'None',
};

export const VIEW_TITLES: Record<IndexSettings['view'], string> = {
  retrospective: 'With hindsight',
  'as-known': 'As known then',
};

export const BAND_TITLE = 'Disagreement among the members';

/** What was asked of an index, in one line. */
export function describeSettings({ inputs, filter, smooth, view, origin }: IndexSettings): string {
  const names = inputs.map(
    ({ signal, per, higherIsBetter }) =>
      `${signal}${per ? ` / ${per}` : ''}${higherIsBetter ? ' (higher is better)' : ''}`,
  );
  const smoothing = filter === 'none' ? 'Not smoothed' : `${FILTER_TITLES[filter]}, ${smooth} days`;
  return `From ${listed(names, 8)}, up to ${describeDay(origin)} · ${smoothing} · ${VIEW_TITLES[view]}`;
}

export function formatKnown(value: number | null | undefined, format = formatNumber): string {
  return typeof value === 'number' && Number.isFinite(value) ? format(value) : '–';
}

/** Whole index points, as in the finding. Adding 0 turns -0 into 0. */
export const formatPoints = (points: number) => formatNumber(Math.round(points) + 0);
export const formatChange = (points: number) => formatSigned(Math.round(points) + 0);
