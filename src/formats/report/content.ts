import type { PlaceShape } from '../../domain/boundary.ts';
import type { IndexView } from '../../domain/index-view.ts';
import type { InterventionTimeline } from '../../domain/interventions.ts';
import type { ProjectSummary } from '../../domain/project.ts';
import type { ReportChoices } from '../../domain/report.ts';
import type { ModelDescription } from '../../domain/forecast.ts';
import type { BacktestView, ForecastView, SeriesOverview } from '../../domain/views.ts';

export interface ReportContent extends Omit<ReportChoices, 'path'> {
  project: ProjectSummary;
  overview?: SeriesOverview;
  view?: ForecastView;
  model?: ModelDescription;
  shapes: PlaceShape[];
  index?: IndexView;
  timeline?: InterventionTimeline;
  trackRecord?: BacktestView;
  /** Why results are missing or out of date. */
  refusals: string[];
}
