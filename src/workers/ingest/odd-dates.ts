import { describeDay, formatDay, weekdayOf, type Day } from '../../domain/day.ts';
import { WEEK_STARTS } from '../../domain/week.ts';
import { listed } from '../../domain/words.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import type { Reports } from '../../formats/ingest/reports.ts';
import { notice, type Context } from './plan.ts';

const YEAR = 366;

/** The share of dates on one weekday from which the others look like slips. */
const NEARLY_ALL = 0.9;

function distinctDays(series: { lastDay: Iterable<Day> }[]): Day[] {
  const days = new Set<Day>();
  for (const { lastDay } of series) for (const day of lastDay) days.add(day);
  return [...days].sort((one, other) => one - other);
}

/** Every forecast starts from the last date, so one with a mistyped year stops the import. */
function askIfFarAhead({ where, choices }: Context, days: Day[]): void {
  const [before, last] = days.slice(-2);
  const areOthersClose = days.slice(1, -1).every((day, index) => 4 * (day - days[index]) < last - before);
  if (days.length < 4 || last - before < 0.8 * YEAR || !areOthersClose || choices.issued !== undefined)
    return;
  throw new Unsettled({
    step: 'problems',
    message: `${where}: the last date, ${describeDay(last)}, is long after the one before it, ${describeDay(before)}, and may be mistyped. Correct it or, if it is right, give it as the date on which the file was issued.`,
    option: `--issued ${formatDay(last)}`,
    answers: [{ label: 'The date is right', choices: { issued: last } }],
  });
}

/** Points out dates that are read as written, but may have been meant otherwise. */
export function checkDates(context: Context, reports: Reports[], signal: string): void {
  const { choices, project, inspection } = context;
  const days = distinctDays(reports);
  const held = distinctDays(
    project.signals.flatMap((data) => (data.signal.name === signal ? data.observations : [])),
  );
  if (days.at(-1)! > (held.at(-1) ?? -Infinity))
    askIfFarAhead(context, distinctDays([{ lastDay: held }, { lastDay: days }]));
  const { cadence, dated } = inspection.period ?? {};
  const [usual = [], ...others] = [...Map.groupBy(days, weekdayOf).values()].sort(
    (one, other) => other.length - one.length,
  );
  if (cadence === 'irregular' && others.length > 0 && usual.length >= NEARLY_ALL * days.length)
    notice(
      context,
      `The reports are read as irregular, though all fall on one weekday except ${listed(others.flat().map(describeDay))}. If they are weekly, correct those dates.`,
    );
  const endOnMonday = cadence === 'week' && dated === 'end' && weekdayOf(usual[0]) === WEEK_STARTS.iso;
  if (endOnMonday && !choices.dated)
    notice(
      context,
      'Each Monday is taken as the last day of its week. If the weeks start on these dates, say so (--dated start).',
    );
}
