import { describeDay } from '../../domain/day.ts';
import {
  describeEstimate,
  describeThreshold,
  formatChance,
  type AlertsView,
  type DecisionsView,
  type PlaceDecisions,
  type ReproductionView,
} from '../../domain/decisions.ts';
import { formatNumber } from '../../domain/words.ts';
import type { ReportContent } from './content.ts';
import { aside, markup, table } from './markup.ts';

const MOST_ALERTS = 10;

/** The whole area, then the places with the highest next forecast. */
function inOrder({ whole, places }: DecisionsView): PlaceDecisions[] {
  const next = ({ prospects }: PlaceDecisions) => prospects[0].forecast.median;
  return [...(whole ? [whole] : []), ...places.toSorted((one, other) => next(other) - next(one))];
}

function alertsPart({ finding, alerts }: AlertsView, lastDay: number | undefined) {
  const rows = alerts
    .filter(({ day }) => day === lastDay)
    .map(({ name, observed, expected, limit }) => [name, ...[observed, expected, limit].map(formatNumber)]);
  return markup`<h3>Unusual counts</h3><p>${finding}</p>
${rows.length > 0 && table(['Place', 'Reported', 'Expected', 'Alert above'], rows, MOST_ALERTS)}`;
}

function chancesPart(decisions: DecisionsView, reproduction: ReproductionView | undefined) {
  const { threshold, signal, step, targetDays, findings } = decisions;
  const estimates = new Map(
    (reproduction ? [reproduction.whole, ...reproduction.places] : []).map(({ placeId, latest }) => [
      placeId,
      describeEstimate(latest),
    ]),
  );
  const headers = [
    'Place',
    `Latest ${step}`,
    'Chance of a rise',
    ...(threshold ? [`Chance of over ${describeThreshold(threshold, signal)}`] : []),
    ...(reproduction ? ['Reproduction number (95% interval)'] : []),
  ];
  const rows = inOrder(decisions).map(({ placeId, name, latest, prospects: [next] }) => [
    name,
    latest === null ? 'Unknown' : formatNumber(latest),
    formatChance(next.rising),
    ...(threshold ? [formatChance(next.passing)] : []),
    ...(reproduction ? [estimates.get(placeId) ?? ''] : []),
  ]);
  return markup`<h3>Chances for the ${step} to ${describeDay(targetDays[0])}</h3>
<p>${findings[0].chances} ${reproduction?.finding}</p>${table(headers, rows)}${reproduction && aside(reproduction.note)}`;
}

function needsPart(decisions: DecisionsView) {
  const { needNames, step, targetDays, findings, assumptions, cautiousLevel } = decisions;
  if (needNames.length === 0) return undefined;
  const rows = inOrder(decisions).map(({ name, prospects: [next] }) => [
    name,
    ...next.needs.map(({ median, cautious }) => `${formatNumber(median)} (${formatNumber(cautious)})`),
  ]);
  return markup`<h3>Beds and supplies for the ${step} to ${describeDay(targetDays[0])}</h3>
<p>${findings[0].needs} ${assumptions}</p>${table(['Place', ...needNames], rows)}
${aside(`The median, and in brackets the cautious figure: the ${formatNumber(100 * cautiousLevel)}% quantile.`)}`;
}

export function decisionsSection({ decisions, alerts, reproduction, overview }: ReportContent) {
  if (!decisions && !alerts) return undefined;
  const lastDay = overview?.days[overview.knownPlaces.findLastIndex((known) => known > 0)];
  return markup`${alerts && alertsPart(alerts, lastDay)}${decisions && [chancesPart(decisions, reproduction), needsPart(decisions)]}`;
}
