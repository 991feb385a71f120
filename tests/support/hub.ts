import { dayOf, formatDay } from '../../src/domain/day.ts';
import { QUANTILE_LEVELS } from '../../src/domain/forecast.ts';

/** A simulated outbreak in two places, in weeks that end on Saturday. */
export const saturday = (week: number) => dayOf(2024, 1, 6) + 7 * week;
const casesIn = (week: number) => 100 + 10 * week + ((7 * week) % 11);

export function casesCsv(weeks: number): string {
  const rows = Array.from({ length: weeks }, (_, week) =>
    ['01,Northby', '02,Southby'].map((place) => `${formatDay(saturday(week))},${place},${casesIn(week)}`),
  );
  return ['date,pcode,district,cases', ...rows.flat()].join('\n');
}

/** Forecasts whose medians are right, dated by the Saturday after their last data. */
export function hubCsv(
  weeks: number[],
  { locations = ['01', 'southby'], horizons = [0, 1], target = 'wk inc flu hosp' } = {},
): string {
  const rows = weeks.flatMap((week) =>
    locations.flatMap((location) =>
      horizons.flatMap((horizon) =>
        QUANTILE_LEVELS.map((level) =>
          [
            formatDay(saturday(week)),
            location,
            horizon,
            target,
            formatDay(saturday(week + horizon)),
            'quantile',
            level,
            (casesIn(week + horizon) + 20 * (level - 0.5)).toFixed(1),
          ].join(),
        ),
      ),
    ),
  );
  return [
    'reference_date,location,horizon,target,target_end_date,output_type,output_type_id,value',
    ...rows,
  ].join('\n');
}
