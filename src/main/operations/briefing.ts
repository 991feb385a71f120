import * as z from 'zod';
import { Refusal } from '../../domain/refusal.ts';
import { forecastOperations } from './forecast.ts';
import { isLabelRunStale } from './label-runs.ts';
import { operation, parseInput } from './operation.ts';
import { refreshOperations } from './refresh.ts';
import type { Session } from './session.ts';
import { indexOperations } from './synthetic-index.ts';
import { readView } from './views.ts';

const selection = { signal: z.string().optional() };

function view({ signal }: { signal?: string }, session: Session) {
  const timeline = session.summary.runs.find(({ method }) => method === 'interventions');
  return readView(session, 'briefing.view', {
    signal: signal && session.signal(signal).name,
    timelineStale: timeline && isLabelRunStale(session, timeline),
  });
}

const MAKERS = {
  forecast(settings: object, session: Session) {
    const { input, run } = forecastOperations['forecast.run'];
    return run(parseInput(input, settings), session);
  },
  index(settings: object, session: Session) {
    const { input, run } = indexOperations['index.run'];
    return run(parseInput(input, settings), session);
  },
};

export const briefingOperations = {
  'briefing.view': operation(selection, view),

  /** Refreshes what is stale, then makes what the briefing still lacks. One refusal does not hold up the rest. */
  'briefing.complete': operation(selection, async (input, session) => {
    const { refusals } = await refreshOperations['results.refresh'].run({}, session);
    for (const { method, settings } of (await view(input, session)).missing) {
      try {
        await MAKERS[method](settings, session);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusals.push(`The ${method} was not made. ${error.message}`);
      }
    }
    return { refusals };
  }),
};
