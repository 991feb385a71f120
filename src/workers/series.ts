import type { Step } from '../domain/step.ts';
import { seriesOverview } from '../methods/series/overview.ts';
import { readLatest } from './views.ts';

export function overview({ project, signal, step }: { project: string; signal: string; step: Step }) {
  return seriesOverview(readLatest(project, signal), step);
}
