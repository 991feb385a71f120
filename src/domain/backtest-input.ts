import { storedStep, type Signal } from './signal.ts';
import { STEP_DAYS } from './step.ts';
import type { BacktestRunSettings } from './views.ts';

/** What to ask for to run a comparison again from the same origins. */
export function backtestInput({ origins, ...settings }: BacktestRunSettings, signal: Signal) {
  const [from, second = from] = origins;
  const every = Math.max(1, Math.round((second - from) / STEP_DAYS[storedStep(signal)]));
  return { ...settings, from, to: origins.at(-1), every };
}
