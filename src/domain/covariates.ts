import type { ProjectSummary } from './project.ts';

/** Covariates that EpiDesk works out itself. An imported signal of the same name takes their place. */
export const DERIVED_COVARIATES = {
  index: 'The Synthetic Index',
  topics: 'Topics in the news',
  interventions: 'Predicted interventions',
} as const;
export type DerivedCovariate = keyof typeof DERIVED_COVARIATES;

/** The models that learn from named covariates. */
export const COVARIATE_MODELS = ['auto', 'pooled', 'momentum', 'calm'];

/** The derived covariates whose names no signal of the project has taken. */
export function derivedCovariates({ signals }: Pick<ProjectSummary, 'signals'>): DerivedCovariate[] {
  return (Object.keys(DERIVED_COVARIATES) as DerivedCovariate[]).filter(
    (name) => !signals.some((signal) => signal.name.toLowerCase() === name),
  );
}

/** What the project lacks for a derived covariate, if anything. */
export function lackFor(name: DerivedCovariate, { collections, measures }: ProjectSummary) {
  const hasNews = collections.some(({ firstDay }) => firstDay !== null);
  if (name === 'topics' && !hasNews) return 'Topics need news. Import documents that have dates.';
  if (name === 'interventions' && !measures && !(hasNews && collections.some(({ labelled }) => labelled)))
    return 'Predicted interventions need something to learn from. Import recorded measures, or label some dated news.';
  return undefined;
}

/** One model's past forecasts with a covariate, against its forecasts from the same origins without it. */
export interface CovariateCheck {
  covariate: string;
  model: string;
  /** Total WIS with the covariate over that without it. */
  ratio: number;
  /** The ratio's 95% interval; null with too few origins. */
  interval: [number, number] | null;
  outcome: 'helped' | 'harmed' | 'unclear';
  finding: string;
}
