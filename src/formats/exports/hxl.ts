import { formatDay } from '../../domain/day.ts';
import { csvText } from './csv.ts';
import {
  forecastLocations,
  forecastPeriods,
  signalTitle,
  SUMMARY_QUANTILES,
  type ForecastExport,
} from './forecast-rows.ts';

/** The numbers are not tagged #affected, which other tools would add up as people who were counted. */
const COLUMNS = [
  ['Place', '#loc+name'],
  ['Place code', '#loc+code'],
  ['Start date', '#date+start'],
  ['End date', '#date+end'],
  ...SUMMARY_QUANTILES.map(({ key, title }) => [title, `#indicator+num+forecast+${key}`]),
  ['Forecast of', '#indicator+name'],
  ['Model', '#meta+model'],
  ['Forecast origin', '#meta+origin'],
];

/** One row for each place and period. */
export function hxlCsv(source: ForecastExport): string {
  const { model, origin } = source.view.forecast;
  const about = [signalTitle(source), model, formatDay(origin)];
  const periods = forecastPeriods(source.view);
  const rows = forecastLocations(source).flatMap(({ name, codes, quantile }) =>
    periods.map(({ horizon, firstDay, lastDay }) => [
      name,
      codes[0] ?? null,
      formatDay(firstDay),
      formatDay(lastDay),
      ...SUMMARY_QUANTILES.map(({ level }) => quantile(horizon, level)),
      ...about,
    ]),
  );
  return csvText([COLUMNS.map(([header]) => header), COLUMNS.map(([, tag]) => tag), ...rows]);
}
