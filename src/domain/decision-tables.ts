import { formatDay } from './day.ts';
import { NO_ESTIMATE, type AlertsView, type DecisionsView, type ReproductionView } from './decisions.ts';

/** The tables that the window saves and the command line prints. */
export interface DecisionTable {
  headers: string[];
  rows: (string | number | null)[][];
}

const rounded = (value: number | null) =>
  value === null || Number.isNaN(value) ? null : Math.round(1000 * value) / 1000;

export function decisionsTable(view: DecisionsView): DecisionTable {
  const { places, whole, targetDays, needNames, threshold, cautiousLevel } = view;
  const cautious = `q${cautiousLevel}`;
  return {
    headers: [
      ...['location', 'date', 'horizon', 'latest', 'median', cautious],
      ...[threshold?.rate ? 'threshold_rate' : 'threshold', 'chance_above_threshold', 'chance_rising'],
      ...needNames.flatMap((name) => [`${name} median`, `${name} ${cautious}`]),
      'assumptions',
    ],
    rows: [...(whole ? [whole] : []), ...places].flatMap(({ name, latest, prospects }) =>
      prospects.map(({ forecast, passing, rising, needs }, index) => [
        ...[name, formatDay(targetDays[index]), index + 1],
        ...[latest, forecast.median, forecast.cautious].map(rounded),
        ...[threshold?.value ?? null, rounded(passing), rounded(rising)],
        ...needs.flatMap((need) => [need.median, need.cautious]),
        view.assumptions,
      ]),
    ),
  };
}

export function alertsTable({ alerts }: AlertsView): DecisionTable {
  return {
    headers: ['location', 'date', 'observed', 'expected', 'limit', 'score', 'method'],
    rows: alerts.map(({ name, day, observed, expected, limit, score, method }) => [
      name,
      formatDay(day),
      ...[observed, expected, limit, score].map(rounded),
      method,
    ]),
  };
}

/** Each estimate, and each place's latest window with the reason if it has none. */
export function reproductionTable({ whole, places, days }: ReproductionView): DecisionTable {
  return {
    headers: ['location', 'date', 'median', 'low95', 'high95', 'note'],
    rows: [whole, ...places].flatMap(({ name, latest: { estimate }, median, low, high }) =>
      [...days.keys()]
        .filter((index) => !Number.isNaN(median[index]) || index === days.length - 1)
        .map((index) => [
          name,
          formatDay(days[index]),
          ...[median[index], low[index], high[index]].map(rounded),
          index === days.length - 1 && typeof estimate === 'string' ? NO_ESTIMATE[estimate] : null,
        ]),
    ),
  };
}
