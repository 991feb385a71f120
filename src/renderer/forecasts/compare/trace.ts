import { quantilesAt, type Forecast } from '../../../domain/forecast.ts';
import { addSteps, type Step } from '../../../domain/step.ts';
import type { BacktestTrace } from '../../../domain/views.ts';
import { fanPoints, reportsAt } from '../fans/fan.ts';
import type { Panel } from '../fans/option.ts';
import { fanSeries, reportSeries } from '../fans/series.ts';

/** Periods of reports shown before the first origin. */
const LEAD_IN = 8;

/** Each forecast starts where the one before it ends, or later, so that no fan hides another. */
function apart(forecasts: Forecast[], step: Step): Forecast[] {
  let end = -Infinity;
  return forecasts.filter(({ origin, horizons }) => {
    if (origin < end) return false;
    end = addSteps(origin, step, horizons);
    return true;
  });
}

/** Past forecasts over what happened: every forecast at one horizon as one band, or with none, whole fans. */
export function tracePanel({ observed, forecasts }: BacktestTrace, horizon?: number): Panel {
  const { step, places } = observed;
  const firstDay = addSteps(forecasts[0].origin, step, -LEAD_IN);
  const last = forecasts[forecasts.length - 1];
  const lastDay = addSteps(last.origin, step, last.horizons + 1);
  const reports = reportsAt(observed, 0).filter(({ day }) => day >= firstDay && day <= lastDay);
  // An imported forecast may leave horizons out.
  const givenPoints = (forecast: Forecast) =>
    fanPoints(forecast, 0, step).filter(
      (_, before) => !Number.isNaN(quantilesAt(forecast, 0, before + 1)[0]),
    );
  const fans = horizon
    ? [
        {
          points: forecasts.flatMap((forecast) =>
            givenPoints(forecast).filter(({ day }) => day === addSteps(forecast.origin, step, horizon)),
          ),
          start: undefined,
        },
      ]
    : apart(forecasts, step).map((forecast) => ({
        points: givenPoints(forecast),
        start: reports.find(({ day }) => day === forecast.origin),
      }));
  return {
    name: places[0].name,
    reports,
    points: fans.flatMap(({ points }) => points),
    series: [...fans.flatMap(({ points, start }) => fanSeries(points, start)), ...reportSeries(reports)],
  };
}
