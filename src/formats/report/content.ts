import type { PlaceShape } from '../../domain/boundary.ts';
import type { Briefing } from '../../domain/briefing.ts';
import type { AlertsView, DecisionsView, ReproductionView } from '../../domain/decisions.ts';
import type { IssuedRecord } from '../../domain/record.ts';
import type { IndexView } from '../../domain/index-view.ts';
import type { InterventionTimeline } from '../../domain/interventions.ts';
import type { ProjectSummary } from '../../domain/project.ts';
import type { ReportChoices } from '../../domain/report.ts';
import type { ModelDescription } from '../../domain/forecast.ts';
import type { BacktestView, ForecastView, SeriesOverview } from '../../domain/views.ts';

export interface ReportContent extends Omit<ReportChoices, 'path'> {
  project: ProjectSummary;
  /** Left out for a forecast other than the latest, or for some places only, as are the four that follow. */
  briefing?: Briefing;
  alerts?: AlertsView;
  reproduction?: ReproductionView;
  decisions?: DecisionsView;
  issued?: IssuedRecord;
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
