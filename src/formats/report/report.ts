import { describeDay } from '../../domain/day.ts';
import { forecastTable } from '../../domain/forecast-table.ts';
import { scoreTable } from '../../domain/score-table.ts';
import type { BacktestView, ForecastView, SeriesOverview } from '../../domain/views.ts';
import { fanChart } from './fan-chart.ts';
import { markup, table, type Markup } from './markup.ts';

const STYLE = markup`
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2733; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2rem; border-bottom: 1px solid #d5dce3; break-after: avoid; }
.aside { color: #55626f; font-size: 13px; }
.warning { background: #fdf1d6; padding: 0.5rem 1rem; }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 0.5rem; border-bottom: 1px solid #e6ebf0; text-align: right; }
th:first-child, td:first-child { text-align: left; }
.charts { display: grid; grid-template-columns: repeat(3, 1fr); gap: 0.75rem; margin: 1rem 0; }
figure { margin: 0; break-inside: avoid; }
figcaption { font-weight: 600; }
svg text { font-size: 10px; fill: #55626f; }
svg path { fill: none; stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round; }
svg .grid { stroke: #e6ebf0; stroke-width: 1; }
.reported { stroke: #1c2733; }
.median { stroke: #0072b2; }
.band { fill: #0072b2; stroke: #0072b2; opacity: 0.18; }
`;

const MOST_REPAIRS = 50;

export interface ReportContent {
  view: ForecastView;
  overview: SeriesOverview;
  trackRecord: BacktestView | undefined;
  simulated: boolean;
}

function trackRecordSection(trackRecord: BacktestView | undefined): Markup {
  if (!trackRecord) return markup`<p>Models have not been compared on these data yet.</p>`;
  const { headers, rows } = scoreTable(trackRecord.comparison.overall);
  return markup`<p>${trackRecord.comparison.verdict}${trackRecord.run.stale && ' The data have changed since this comparison.'}</p>
${table(headers, rows)}
<p class="aside">WIS, the weighted interval score, is the error of the whole forecast, intervals included; lower is better. A relative WIS below 1 beats repeating the last value. MAE and RMSE are errors of the median. Coverage is how often the outcome fell inside the interval.</p>`;
}

function repairsSection({ repairs, places }: SeriesOverview): Markup {
  const names = new Map(places.map(({ id, name }) => [id, name]));
  const applied = repairs.filter((repair) => repair.applied).sort((one, other) => other.day - one.day);
  if (applied.length === 0) return markup`<p>No reported value was repaired.</p>`;
  const items = applied
    .slice(0, MOST_REPAIRS)
    .map(
      ({ placeId, day, description }) =>
        markup`<li><bdi>${names.get(placeId) ?? 'Part of a merged place'}</bdi>, ${describeDay(day)}: ${description}</li>`,
    );
  return markup`<ul>${items}</ul>${applied.length > MOST_REPAIRS && markup`<p>Earlier repairs are listed on the Data screen.</p>`}`;
}

/** One page that needs no other file, no script and no network. */
export function situationReport({ view, overview, trackRecord, simulated }: ReportContent): string {
  const { run, forecast, observed } = view;
  const title = `Situation report: ${observed.signal.name}, ${describeDay(forecast.origin)}`;
  const { headers, rows } = forecastTable(view);
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
${simulated && markup`<p class="warning">These data are simulated.</p>`}
${run.stale && markup`<p class="warning">The data have changed since this forecast was made.</p>`}
<h2>Latest reports</h2>
<p>${overview.headline}</p>
<h2>Forecast</h2>
<p>${view.headline}</p>
<p class="aside">Charts show ${observed.signal.name} by ${observed.step}: reports in black, the median forecast in blue, and its 50% and 95% intervals shaded. The table gives the median and the 95% interval for the ${observed.step} that ends on each date.</p>
<div class="charts">${observed.places.map((_, row) => fanChart(view, row))}</div>
${table(headers, rows)}
${forecast.notes.map((note) => markup`<p class="aside">${note}</p>`)}
<h2>Track record</h2>
${trackRecordSection(trackRecord)}
<h2>Repairs to the data</h2>
${repairsSection(overview)}
<p class="aside">Model ${forecast.model}, seed ${run.seed}, data up to ${describeDay(forecast.origin)}. EpiDesk ${run.appVersion}.</p>
</html>
`.text;
}
