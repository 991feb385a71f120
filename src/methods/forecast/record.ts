import type { Dataset } from '../../domain/dataset.ts';
import type { Forecast, ForecastSettings } from '../../domain/forecast.ts';
import type { IssuedRecord } from '../../domain/record.ts';
import { counted } from '../../domain/words.ts';
import { LATEST, viewAsOf } from '../series/as-of.ts';
import { compareInView, titleOf } from './compare.ts';
import { recordVerdict } from './verdict.ts';

export interface StoredForecast {
  runId: number;
  settings: ForecastSettings;
  forecast: Forecast;
  baseline: Forecast;
  hindsight: boolean;
}

function headlineOf(signal: string, { entries, totals }: Pick<IssuedRecord, 'entries' | 'totals'>): string {
  if (totals.length > 0)
    return totals.map(({ model, comparison }) => recordVerdict(model, signal, comparison)).join(' ');
  if (entries.length === 0)
    return `No forecast of ${signal} has been issued yet. Each one that you make is kept, and scored as reports arrive.`;
  const waiting = entries.filter(({ hindsight }) => !hindsight).length;
  return waiting > 0
    ? `Waiting for reports to score ${counted(waiting, 'issued forecast')}. Import newer data when they come.`
    : 'Every forecast here was made afterwards, for a past date. Each is scored, but none counts as issued.';
}

/** `stored` is newest first. Of one model's forecasts from one origin, the last that was issued in time stands. */
export function issuedRecord(dataset: Dataset, signal: string, stored: StoredForecast[]): IssuedRecord {
  const view = viewAsOf(dataset, LATEST);
  const seriesOf = ({ forecast, settings }: StoredForecast) => `${forecast.model}/${settings.step}`;
  const standing = [...Map.groupBy(stored, (one) => `${seriesOf(one)}/${one.forecast.origin}`).values()]
    .map((alike) => alike.find(({ hindsight }) => !hindsight) ?? alike[0])
    .sort((one, other) => other.forecast.origin - one.forecast.origin);
  const score = (group: typeof standing) => {
    const [{ settings, forecast }] = group;
    const horizons = Math.max(...group.map((one) => one.settings.horizons));
    const comparison = compareInView(
      view,
      { ...settings, horizons },
      group.flatMap((one) => [one.forecast, one.baseline]),
    );
    const scores = comparison.overall.find(({ model }) => model === forecast.model) ?? null;
    return { model: forecast.model, step: settings.step, scores, comparison };
  };

  const entries = standing.map((one) => {
    const { model, step, scores } = score([one]);
    const { runId, hindsight, forecast } = one;
    return { runId, model, title: titleOf(model), step, origin: forecast.origin, hindsight, scores };
  });
  const issued = standing.filter(({ hindsight }) => !hindsight);
  const totals = [...Map.groupBy(issued, seriesOf).values()]
    .map(score)
    .flatMap(({ scores, ...total }) => (scores ? { ...total, scores } : []));
  return { signal, headline: headlineOf(signal, { entries, totals }), entries, totals };
}
