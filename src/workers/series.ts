import type { PlaceLevel } from '../domain/place.ts';
import type { Step } from '../domain/step.ts';
import { seriesOverview } from '../methods/series/overview.ts';
import { readLatest } from './views.ts';

export function overview({
  project,
  signal,
  step,
  level,
}: {
  project: string;
  signal: string;
  step: Step;
  level?: PlaceLevel;
}) {
  return seriesOverview(readLatest(project, signal, { level }), step);
}
