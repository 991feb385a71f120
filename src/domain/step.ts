import { calendarOf, dayOf, endOfMonth, weekdayOf, type Day } from './day.ts';

export const STEPS = ['day', 'week', 'fortnight', 'month'] as const;
export type Step = (typeof STEPS)[number];

/** Mean length in days. */
export const STEP_DAYS: Record<Step, number> = { day: 1, week: 7, fortnight: 14, month: 365.25 / 12 };

/** The day `count` steps later. By months, a month's last day leads to another month's last day. */
export function addSteps(day: Day, step: Step, count: number): Day {
  if (step !== 'month') return day + count * STEP_DAYS[step];
  const { year, month, date } = calendarOf(day);
  const lastDay = dayOf(year, month + count + 1, 0);
  return day === endOfMonth(day) ? lastDay : Math.min(lastDay, dayOf(year, month + count, date));
}

/** Edges of `count` periods: period i runs from the day after edges[i] to edges[i + 1]. Edge 0 lies `offset` steps after `anchor`. */
export function periodEdges(anchor: Day, step: Step, offset: number, count: number): Int32Array {
  const edges = new Int32Array(Math.max(0, count + 1));
  for (let index = 0; index <= count; index++) edges[index] = addSteps(anchor, step, offset + index);
  return edges;
}

/** Edges of the periods that cover firstDay to lastDay, one of which ends on `anchor`. */
export function coveringEdges(firstDay: Day, lastDay: Day, step: Step, anchor: Day): Int32Array {
  let start = Math.ceil((firstDay - anchor) / STEP_DAYS[step]);
  while (addSteps(anchor, step, start) >= firstDay) start--;
  let end = start + Math.max(1, Math.floor((lastDay - firstDay) / STEP_DAYS[step]) - 1);
  while (addSteps(anchor, step, end) < lastDay) end++;
  return periodEdges(anchor, step, start, end - start);
}

/** The Sunday that ends the ISO week of `day`. */
export function endOfIsoWeek(day: Day): Day {
  return day + ((7 - weekdayOf(day)) % 7);
}
