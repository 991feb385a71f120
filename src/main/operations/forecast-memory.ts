import type { SignalSummary } from '../../domain/project.ts';
import { storedStep } from '../../domain/signal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import { CORES } from '../jobs/pool.ts';

/** What making forecasts takes, with any model. Each thread holds its own view of the reports, and of the steps ahead. */
export function forecastingBytes(signal: SignalSummary, horizons: number): number {
  const periods = (signal.lastDay - signal.firstDay) / STEP_DAYS[storedStep(signal)];
  return CORES * (80e6 + signal.placeIds.length * (200 * periods + 6500 * horizons));
}
