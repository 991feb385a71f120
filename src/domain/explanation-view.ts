import type { Day } from './day.ts';
import type { HorizonExplanation } from './explanation.ts';

/** The model whose forecasts carry an explanation. It chooses and tunes, so it is also the slowest. */
export const EXPLAINED_MODEL = 'calm';

/** A feature or a group of features, with its share of the trees' gain. */
export interface Share {
  label: string;
  share: number;
}

export const GROUPING_TITLES = {
  signal: 'Signal',
  window: 'Window',
  area: 'Area',
  feature: 'Feature',
} as const;
export type Grouping = keyof typeof GROUPING_TITLES;

/** Something that pushed one forecast up or down. */
export interface Driver {
  label: string;
  /** The feature's exact name; null for a sum of several. */
  name: string | null;
  /** How its value compared with the past, as in "unusually high"; empty for a sum of several. */
  standing: string;
  /** In the signal's unit. */
  effect: number;
}

/** What the window and `epidesk explain` show of one place and horizon. Each `finding` is in sentences. */
export interface ExplanationView {
  horizon: number;
  /** The last day of the horizon. */
  targetDay: Day;
  unit: string;
  place: {
    id: number;
    name: string;
    finding: string;
    recentLevel: number;
    /** Features, the largest first, then the usual change. With the recent level they add up to the median. */
    drivers: Driver[];
    median: number;
  };
  importance: { finding: string; groups: Record<Grouping, Share[]> };
  selection: { finding: string; selectedOn: Day; funnel: HorizonExplanation['funnel'] };
  tuning: {
    finding: string;
    trials: { error: number; best: number }[];
    treeSettings: HorizonExplanation['treeSettings'];
  };
}
