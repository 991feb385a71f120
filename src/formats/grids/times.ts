import { calendarOf, dayOf, endOfMonth, existingDay, type Day } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import { SECONDS_PER_DAY, SECONDS_PER_HOUR, type Grid, type Moment, type Span, type Stamp } from './grid.ts';

const UNIT_SECONDS: Record<string, number> = {
  nanosecond: 1e-9,
  millisecond: 1e-3,
  second: 1,
  minute: 60,
  hour: SECONDS_PER_HOUR,
  day: SECONDS_PER_DAY,
};
const SINCE =
  /^(\w+?)s? since (\d{1,4})-(\d\d?)-(\d\d?)(?:[ t]+(\d\d?)(?::(\d\d?))?(?::([\d.]+))?)? ?(?:z|utc|([-+])(\d\d?):?(\d\d)?)?$/;
/** IMERG says "julian" of dates since 1970, where it means the ordinary calendar. */
const CALENDARS = ['', 'standard', 'gregorian', 'proleptic_gregorian', 'julian'];
/** The first full year of the Gregorian calendar. */
const FIRST_YEAR = 1583;
const LAST_YEAR = 2500;

export function refuseWildTimes(fileName: string, stamps: Stamp[]): void {
  const [first, last] = [FIRST_YEAR, LAST_YEAR + 1].map((year) => dayOf(year, 1, 1) * SECONDS_PER_DAY);
  if (stamps.some(({ start, end = start }) => start < first || end > last))
    throw new Refusal(
      `${fileName} has times outside the years ${FIRST_YEAR} to ${LAST_YEAR}. Check the unit of its times, or download it again.`,
    );
}

/** Reads times in a unit such as "hours since 1900-01-01 00:00", to the nearest minute. */
export function timeReader(fileName: string, unit: string, calendar: string): (count: number) => Moment {
  const [, step, ...rest] = SINCE.exec(unit.trim().toLowerCase()) ?? [];
  const [year, month, date, hours, minutes, seconds, , zoneHours, zoneMinutes] = rest.map(
    (part) => +(part ?? 0),
  );
  if (
    !(step in UNIT_SECONDS || step === 'month') ||
    year < FIRST_YEAR ||
    // Every calendar has the same months.
    (step !== 'month' && !CALENDARS.includes(calendar.toLowerCase()))
  ) {
    throw new Refusal(
      `${fileName} counts time in "${unit}"${calendar && `, calendar "${calendar}"`}, which cannot be turned into dates. Save it with times such as "days since 1970-01-01" in the standard calendar.`,
    );
  }
  if (step === 'month') return (count) => dayOf(year, month + Math.floor(count), 1) * SECONDS_PER_DAY;
  const zone = (rest[6] === '-' ? -1 : 1) * (60 * zoneHours + zoneMinutes);
  const zero = dayOf(year, month, date) * SECONDS_PER_DAY + 60 * (60 * hours + minutes - zone) + seconds;
  return (count) => 60 * Math.round((zero + count * UNIT_SECONDS[step]) / 60);
}

export function daysStamp(firstDay: Day, lastDay: Day): Span {
  return { start: firstDay * SECONDS_PER_DAY, end: (lastDay + 1) * SECONDS_PER_DAY };
}

function monthStamp(day: Day): Span {
  return daysStamp(day - calendarOf(day).date + 1, endOfMonth(day));
}

const YEAR = String.raw`(?<!\d)((?:19|20)\d\d)`;
const DATE = new RegExp(String.raw`${YEAR}([-._]?)(\d\d)\2(\d\d)(?!\d)`);
const PART_OF_MONTH = new RegExp(String.raw`${YEAR}[-._](\d\d)[-._]([1-6])(?!\d)`);
const MONTH = new RegExp(String.raw`${YEAR}[-._]?(0[1-9]|1[0-2])(?!\d)`);

/** CHIRPS names pentads and dekads alike, so only the folder tells them apart. The month's last one takes its remaining days. */
function partOfMonth(path: string, [, year, month, part]: number[]): Stamp | undefined {
  const length = /pentad/i.test(path) ? 5 : /de[ck]ad/i.test(path) ? 10 : undefined;
  if (!length) {
    throw new Refusal(
      `${path} could hold a pentad or a dekad. Put it in a folder named "pentads" or "dekads"; if it holds a day, write the date as in 2021.03.04.`,
    );
  }
  const firstDay = existingDay(year, month, (part - 1) * length + 1);
  return firstDay === undefined
    ? undefined
    : spanOf({ start: firstDay * SECONDS_PER_DAY }, length * SECONDS_PER_DAY);
}

/** The time that a name states, as the names of IMERG, TRMM and CHIRPS files do. */
export function stampOfName(name: string, path = name): Stamp | undefined {
  const date = DATE.exec(name);
  if (date) {
    const day = existingDay(+date[1], +date[3], +date[4]);
    if (day === undefined) return undefined;
    if (/^3B-MO|^3B43/i.test(name)) return monthStamp(day);
    const midnight = day * SECONDS_PER_DAY;
    const rest = name.slice(date.index + date[0].length);
    const span = /^-S(\d\d)(\d\d)\d\d-E(\d\d)(\d\d)59/.exec(rest)?.map(Number);
    if (span)
      return {
        start: midnight + 60 * (60 * span[1] + span[2]),
        end: midnight + 60 * (60 * span[3] + span[4] + 1),
      };
    const time = /^[-._T]([01]\d|2[0-3])([0-5]\d)?(?:00)?z?(?![\da-z])/i.exec(rest);
    return time ? { start: midnight + 60 * (60 * +time[1] + +(time[2] ?? 0)) } : daysStamp(day, day);
  }
  const part = PART_OF_MONTH.exec(name);
  if (part) return partOfMonth(path, part.map(Number));
  const month = MONTH.exec(name);
  return month ? monthStamp(dayOf(+month[1], +month[2], 1)) : undefined;
}

/** The layers of a file that has no times of its own follow one another from the day or month in its name. */
export function stampsOfName(fileName: string, path: string, layers: number): Stamp[] {
  const first = stampOfName(fileName, path);
  if (first && layers === 1) return [first];
  const day = (first?.start ?? NaN) / SECONDS_PER_DAY;
  const { year, month } = calendarOf(day);
  if (first?.end === (day + 1) * SECONDS_PER_DAY)
    return Array.from({ length: layers }, (_, layer) => daysStamp(day + layer, day + layer));
  if (first && first.start === monthStamp(day).start && first.end === monthStamp(day).end)
    return Array.from({ length: layers }, (_, layer) => monthStamp(dayOf(year, month + layer, 1)));
  throw new Refusal(
    `${fileName} has no date, in it or in its name. Add the date of its ${layers > 1 ? `first layer (it has ${layers})` : 'values'} to its name: as in chirps.2021.03.14.tif for days, or chirps.2021.03.tif for months.`,
  );
}

/** Monthly totals are often named by their first day, so how long those last is left to the unit and the other dates. */
export function openIfFirstOfMonth(stamps: Stamp[]): Stamp[] {
  const isFirstDay = ({ start, end }: Stamp) =>
    end === start + SECONDS_PER_DAY && calendarOf(start / SECONDS_PER_DAY).date === 1;
  return stamps.every(isFirstDay) ? stamps.map(({ start }) => ({ start })) : stamps;
}

const STATED_DAYS: [RegExp, number][] = [
  [/pentad/i, 5],
  [/de[ck]ad/i, 10],
  [/month/i, 30],
];

/** The seconds that a layer covers. Dates far apart are single days with others missing, unless they are plainly weeks, dekads or months. */
export function usualGap(grids: Pick<Grid, 'stamps' | 'isDatedByDay'>[], unit: string): number {
  const stated = STATED_DAYS.find(([word]) => word.test(unit));
  if (stated) return stated[1] * SECONDS_PER_DAY;
  const starts = Float64Array.from(
    new Set(grids.flatMap(({ stamps }) => stamps.map(({ start }) => start))),
  ).sort();
  if (starts.length === 1)
    return grids[0].isDatedByDay || /d/i.test(unit) ? SECONDS_PER_DAY : SECONDS_PER_HOUR;
  const gap = starts
    .subarray(1)
    .reduce((least, start, index) => Math.min(least, start - starts[index]), Infinity);
  const days = gap / SECONDS_PER_DAY;
  const isMonthly =
    days >= 28 && days <= 31 && (starts.length > 2 || calendarOf(starts[0] / SECONDS_PER_DAY).date === 1);
  const areDekads =
    starts.length > 2 &&
    starts.every((start) => [1, 11, 21].includes(calendarOf(Math.floor(start / SECONDS_PER_DAY)).date));
  if (days > 7 && days < 12 && areDekads) return 10 * SECONDS_PER_DAY;
  return days < 1 || isMonthly || (days === 7 && starts.length > 2) ? gap : SECONDS_PER_DAY;
}

/** The time that a layer covers, where layers come every `gap` seconds. A daily layer stamped at noon covers its date. */
export function spanOf({ start, end }: Stamp, gap: number): Span {
  if (end !== undefined) return { start, end };
  if (gap < SECONDS_PER_DAY) return { start, end: start + gap };
  const [day, days] = [Math.floor(start / SECONDS_PER_DAY), Math.round(gap / SECONDS_PER_DAY)];
  if (days >= 28) return monthStamp(day);
  const endsMonth = (days === 5 || days === 10) && calendarOf(day).date + days > 30;
  return daysStamp(day, endsMonth ? endOfMonth(day) : day + days - 1);
}
