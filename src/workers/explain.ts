import { explainForecast } from '../methods/forecast/explain.ts';
import { readForecastView } from './views.ts';

export function forecast(input: { project: string; runId: number; placeId?: number; horizon: number }) {
  return explainForecast(readForecastView(input.project, input.runId), input);
}
