import { describeDay } from '../../../domain/day.ts';
import type { BacktestRunSettings, ForecastRunSettings } from '../../../domain/views.ts';
import { counted, listed } from '../../../domain/words.ts';
import { capitalised } from '../../words.ts';

export type RunSettings = ForecastRunSettings | BacktestRunSettings;

/** What was asked of a forecast or a comparison, in one line. */
export function describeSettings(settings: RunSettings, titleOf: (model: string) => string): string {
  const target = `${capitalised(settings.signal)}, ${counted(settings.horizons, settings.step)}`;
  const { covariates, neighbours } = settings;
  const inputs = [
    covariates ? ` · ${covariates.length > 0 ? `with ${listed(covariates)}` : 'no covariates'}` : '',
    neighbours === false ? ' · no neighbours' : '',
  ].join('');
  if ('model' in settings)
    return `${target} from ${describeDay(settings.origin)} · ${titleOf(settings.model)}${inputs}`;
  const { origins, models } = settings;
  const period = `${describeDay(origins[0])} to ${describeDay(origins[origins.length - 1])}`;
  return `${target} from ${counted(origins.length, 'date')}, ${period} · ${listed(models.map(titleOf))}${inputs}`;
}
