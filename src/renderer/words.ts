import { describeDay, type Day } from '../domain/day.ts';
import { RATE_BASE } from '../domain/place.ts';
import type { Signal } from '../domain/signal.ts';
import type { Step } from '../domain/step.ts';
import { counted, formatNumber } from '../domain/words.ts';

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** As in "2 weeks ahead". */
export function describeHorizon(horizon: number, step: Step): string {
  return `${counted(horizon, step)} ahead`;
}

/** As in "Week to 25 Feb 2018". */
export function describePeriod(lastDay: Day, step: Step): string {
  return step === 'day' ? describeDay(lastDay) : `${capitalised(step)} to ${describeDay(lastDay)}`;
}

/** As in "cases per week" or "cases per 10,000 people per week". A level is not counted per period. */
export function describeUnit(signal: Signal, step: Step, inRates: boolean): string {
  const people = inRates ? ` per ${formatNumber(RATE_BASE)} people` : '';
  return `${signal.unit || signal.name}${people}${signal.kind === 'level' ? '' : ` per ${step}`}`;
}

/** The machine's own date and time, as in "2 Jan 2027, 18:05". */
export function describeMoment(timestamp: string): string {
  return new Date(timestamp).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
}
