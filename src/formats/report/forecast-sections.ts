import { describeDay } from '../../domain/day.ts';
import { forecastTable } from '../../domain/forecast-table.ts';
import { MEDIAN_INDEX, quantilesAt } from '../../domain/forecast.ts';
import { RATE_BASE } from '../../domain/place.ts';
import { recordTable } from '../../domain/record.ts';
import { scoreTable } from '../../domain/score-table.ts';
import { isMeasurement } from '../../domain/signal.ts';
import type { ForecastView } from '../../domain/views.ts';
import { viewWithWholeArea } from '../../domain/whole-area.ts';
import { counted, formatNumber, listed } from '../../domain/words.ts';
import type { ReportContent } from './content.ts';
import { fanChart, unitOf } from './fan-chart.ts';
import { placeMap } from './map.ts';
import { aside, markup, staleNote, table } from './markup.ts';

const MOST_CHARTS = 24;
const MOST_ISSUED = 8;

/** The places with their rows in the observed table, the highest next median first. */
function ranked({ forecast, observed }: ForecastView) {
  return observed.places
    .map((place, row) => ({
      ...place,
      row,
      median: quantilesAt(forecast, forecast.placeIds.indexOf(place.id), 1)[MEDIAN_INDEX],
    }))
    .sort((one, other) => other.median - one.median);
}

export function mapSection({ view, shapes }: ReportContent) {
  if (!view) return undefined;
  const outlined = new Set(shapes.map(({ placeId }) => placeId));
  const places = ranked(view);
  const drawn = places.filter(({ id }) => outlined.has(id));
  if (drawn.length === 0) return undefined;
  const { signal, step } = view.observed;
  const rates = !isMeasurement(signal) && drawn.every(({ population }) => population);
  const values = new Map(
    drawn.map(({ id, median, population }) => [id, rates ? (RATE_BASE * median) / population! : median]),
  );
  const unit = rates ? `${signal.name} per ${formatNumber(RATE_BASE)} people` : unitOf(view.observed);
  const title = `Median forecast for the ${step} to ${describeDay(view.targetDays[0])}: ${unit}`;
  const undrawn = places.filter(({ id }) => !outlined.has(id)).map(({ name }) => name);
  return markup`${placeMap(shapes, values, title)}${undrawn.length > 0 && aside(`Not drawn, for want of a boundary: ${listed(undrawn, 10)}.`)}`;
}

export function forecastSection({ view }: ReportContent) {
  if (!view) return undefined;
  const { step, places } = view.observed;
  const order = ranked(view).map(({ row }) => row);
  const withWhole = viewWithWholeArea(view);
  // The whole area, if it is forecast, comes after the places.
  const whole = withWhole === view ? [] : [places.length];
  const charts = order.slice(0, MOST_CHARTS).map((row) => fanChart(view, row, places.length === 1));
  const { headers, rows } = forecastTable(view);
  return markup`<p>${view.headline}</p>
${aside('Reports are black and the median forecast is blue. Half of outcomes should fall in the darker band, and 95% in the lighter. A gap is an unknown value, not zero.')}
${whole.map((row) => fanChart(withWhole, row, true, 'The whole area'))}
${
  places.length === 1
    ? charts
    : markup`<h3>By place, highest forecast first</h3>
${aside(`Each chart has its own scale.${places.length > MOST_CHARTS ? ` The highest ${MOST_CHARTS} of ${counted(places.length, 'place')} are drawn.` : ''}`)}
<div class="charts">${charts}</div>`
}
<h3>Median and 95% interval for the ${step} that ends on each date</h3>
${table(
  headers,
  [...whole, ...order].map((row) => rows[row]),
)}`;
}

function comparisonPart({ trackRecord }: ReportContent) {
  if (!trackRecord?.comparison.overall.length) return undefined;
  const { run, comparison } = trackRecord;
  const { origins, signal, horizons, step } = run.settings;
  const { headers, rows } = scoreTable(comparison.overall);
  return markup`<p>${comparison.verdict}</p>${staleNote(run.stale, 'comparison')}
${table(headers, rows)}
${aside(`Each model forecast ${signal} up to ${counted(horizons, step)} ahead from ${counted(origins.length, 'date')} between ${describeDay(origins[0])} and ${describeDay(origins.at(-1)!)}, with only the data known then. WIS, the weighted interval score, is the error of the whole forecast, intervals included; lower is better. A relative WIS below 1 beats repeating the last value. MAE and RMSE are errors of the median. Coverage is how often the outcome fell inside the interval.`)}`;
}

function issuedPart({ issued }: ReportContent) {
  const entries = issued?.entries.filter(({ scores, hindsight }) => scores && !hindsight) ?? [];
  if (!issued || entries.length === 0) return undefined;
  const { headers, rows } = recordTable({ ...issued, entries });
  return markup`<h3>Forecasts issued earlier</h3><p>${issued.headline}</p>${table(headers, rows, MOST_ISSUED)}`;
}

export function trackRecordSection(content: ReportContent) {
  const parts = [comparisonPart(content), issuedPart(content)].filter(Boolean);
  return parts.length === 0 ? undefined : markup`${parts}`;
}
