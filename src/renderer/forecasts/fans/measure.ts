import { showsWholeNumbers } from '../../../domain/forecast-table.ts';
import type { Step } from '../../../domain/step.ts';
import { formatNumber } from '../../../domain/words.ts';
import { describeUnit } from '../../words.ts';
import type { SeriesTable } from '../../../domain/views.ts';

export const TERMS = {
  median: 'The middle of the forecast: the true number is as likely to be above it as below it.',
  interval50: 'The true number should fall in this range about half of the time.',
  interval95: 'The true number should fall in this range about 19 times in 20.',
};

/** How the numbers of a chart or a table are to be read and written. */
export interface Measure {
  step: Step;
  unit: string;
  round(value: number): number;
  format(value: number): string;
  formatRange(low: number, high: number): string;
}

export function measureOf(observed: SeriesTable, inRates = false): Measure {
  const { signal, step } = observed;
  const whole = !inRates && showsWholeNumbers(observed);
  const round = (value: number) => (whole ? Math.round(value) : value);
  const format = (value: number) => formatNumber(round(value));
  const formatRange = (low: number, high: number) => `${format(low)}–${format(high)}`;
  return { step, unit: describeUnit(signal, step, inRates), round, format, formatRange };
}
