import { backtestInput } from '../../domain/backtest-input.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { BacktestRunSettings } from '../../domain/views.ts';
import type * as z from 'zod';
import { backtestOperations } from './backtest.ts';
import { forecastOperations } from './forecast.ts';
import { interventionOperations } from './interventions.ts';
import { isLabelRunStale } from './label-runs.ts';
import { operation, parseInput, type Operation } from './operation.ts';
import type { Session } from './session.ts';
import { indexOperations } from './synthetic-index.ts';

interface Rerun {
  method: string;
  title: string;
  target: Operation<z.ZodType, unknown>;
  /** The operation's input, from a run's recorded settings. */
  input(settings: object, session: Session): object;
}

const fromNewestData = (settings: object) => ({ ...settings, origin: undefined });

const RERUNS: Rerun[] = [
  {
    method: 'forecast',
    title: 'forecast',
    target: forecastOperations['forecast.run'],
    input: fromNewestData,
  },
  { method: 'index', title: 'index', target: indexOperations['index.run'], input: fromNewestData },
  {
    method: 'backtest',
    title: 'comparison',
    target: backtestOperations['backtest.run'],
    input: (settings: BacktestRunSettings, session) =>
      backtestInput(settings, session.signal(settings.signal)),
  },
  {
    method: 'interventions',
    title: 'interventions timeline',
    target: interventionOperations['interventions.run'],
    input: (settings) => Object.fromEntries(Object.entries(settings).filter(([key]) => key !== 'state')),
  },
];

function staleResults(session: Session) {
  return RERUNS.flatMap((rerun) => {
    const run = session.summary.runs.find(({ method }) => method === rerun.method);
    if (!run) return [];
    const stale = rerun.method === 'interventions' ? isLabelRunStale(session, run) : run.stale;
    return stale ? { ...rerun, settings: run.settings as object } : [];
  });
}

export const refreshOperations = {
  'results.stale': operation({}, (_, session) => staleResults(session).map(({ title }) => title)),

  /** Makes the latest result of each kind again if it is stale. One that is refused does not hold up the others. */
  'results.refresh': operation({}, async (_, session) => {
    const refreshed: string[] = [];
    const refusals: string[] = [];
    for (const { title, target, input, settings } of staleResults(session)) {
      try {
        await target.run(parseInput(target.input, input(settings, session)), session);
        refreshed.push(title);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusals.push(`The ${title} was not refreshed. ${error.message}`);
      }
    }
    return { refreshed, refusals };
  }),
};
