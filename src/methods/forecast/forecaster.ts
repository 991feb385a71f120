import type { Day } from '../../domain/day.ts';
import type { Explanation } from '../../domain/explanation.ts';
import type { ForecastSettings, ModelDescription, Stage } from '../../domain/forecast.ts';
import type { Progress } from '../../domain/job.ts';
import type { Random } from '../numerics/random.ts';
import type { AsOfView } from '../series/as-of.ts';
import type { History } from './history.ts';

/** Names a stage of this or another model, at the same origin or an earlier one. */
export type StageRequest = Pick<Stage, 'model' | 'name' | 'origin' | 'part'>;

export interface PlanContext {
  settings: ForecastSettings;
  origin: Day;
  part: number | undefined;
  /** The day of the first report known at the origin, from which fixed schedules are counted. */
  firstDay: Day;
}

export interface StageContext {
  settings: ForecastSettings;
  view: AsOfView;
  /** The signal's places that can be forecast, on a regular grid. */
  history: History;
  part: number | undefined;
  /** The results of the stages that this one needs, in the order asked for. */
  inputs: unknown[];
  random: Random;
  progress: Progress;
}

/** A piece of work that can run by itself. Its result is plain data. */
export interface StageDefinition<Result = unknown> {
  /** Rough running time, where the baseline's is 1. */
  cost: number;
  /** What it does, for the progress bar, as in "Choosing features". */
  title?: string;
  /** The project keeps the result, as JSON, and reuses it while the data known at its origin stay the same. */
  kept?: boolean;
  needs?(context: PlanContext): StageRequest[];
  fit(context: StageContext): Result;
}

export interface Prediction {
  /** As [place of the history][horizon][quantile level], in the signal's unit. The caller orders them and floors them at zero. */
  quantiles: Float64Array;
  notes?: string[];
  explanation?: Explanation;
}

/** `fit` and `predict` together make the stage 'forecast'. Neither is called without a place to forecast. */
export interface Forecaster<Fitted = unknown>
  extends ModelDescription, Omit<StageDefinition<Fitted>, 'title'> {
  predict(fitted: Fitted, context: StageContext): Prediction;
  /** Earlier stages by name, such as a selection of features that several forecasts share. */
  stages?: Record<string, StageDefinition>;
}

export const FORECAST_STAGE = 'forecast';
