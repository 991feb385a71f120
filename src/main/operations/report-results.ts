import type * as z from 'zod';
import { DEFAULT_MODEL, USUAL_HORIZONS } from '../../domain/forecast.ts';
import { mainSignal } from '../../domain/project.ts';
import { Refusal } from '../../domain/refusal.ts';
import { forecastStep } from '../../domain/signal.ts';
import type { ReportSection } from '../../domain/report.ts';
import type { ForecastRunSettings } from '../../domain/views.ts';
import { readTrackRecord } from '../store/read/runs.ts';
import { backtestOperations } from './backtest.ts';
import { forecastOperations } from './forecast.ts';
import { interventionOperations } from './interventions.ts';
import { parseInput, type Operation } from './operation.ts';
import { refreshOperations } from './refresh.ts';
import type { Session } from './session.ts';
import { indexOperations } from './synthetic-index.ts';

/** Refreshes stale results and makes those that the sections lack. Returns why any could not be had. */
export async function prepareResults(session: Session, sections: ReportSection[]): Promise<string[]> {
  const { refusals } = await refreshOperations['results.refresh'].run({}, session);
  const wants = (...names: ReportSection[]) => names.some((name) => sections.includes(name));
  const latest = (method: string) => session.summary.runs.find((run) => run.method === method);
  const forecastSettings = () => latest('forecast')?.settings as ForecastRunSettings | undefined;
  async function make(title: string, target: Operation<z.ZodType, unknown>, input = {}): Promise<void> {
    try {
      await target.run(parseInput(target.input, input), session);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(`No ${title} was made. ${error.message}`);
    }
  }

  const { signals, measures, collections } = session.summary;
  if (signals.length > 0 && wants('findings', 'map', 'forecast', 'decisions', 'track-record')) {
    const settings = forecastSettings();
    // A look back at an earlier date is not stale, but neither is it today's situation.
    const lastDay = signals.find(({ name }) => name === settings?.signal)?.lastDay;
    const signal = mainSignal(session.summary)!;
    if (!settings || (lastDay !== undefined && settings.origin < lastDay))
      await make('forecast', forecastOperations['forecast.run'], {
        signal: signal.name,
        horizons: USUAL_HORIZONS[forecastStep(signal)],
        ...settings,
        origin: undefined,
      });
  }
  const settings = forecastSettings();
  if (settings && wants('track-record') && !readTrackRecord(session.store.database, settings)) {
    const { signal, step, horizons } = settings;
    const input = { signal, step, horizons, models: [DEFAULT_MODEL] };
    await make('comparison', backtestOperations['backtest.run'], input);
  }
  if (signals.length > 0 && wants('index') && !latest('index'))
    await make('index', indexOperations['index.run']);
  const canLearn = measures > 0 || collections.some(({ labelled }) => labelled > 0);
  if (canLearn && wants('interventions') && !latest('interventions'))
    await make('interventions timeline', interventionOperations['interventions.run']);
  return refusals;
}
