/** The address of each screen that a briefing leads to. */
export const SCREENS = {
  curves: '/data',
  reports: '/data/reports',
  forecast: '/forecasts',
  decisions: '/forecasts?view=decisions',
  index: '/index',
  topics: '/topics',
  interventions: '/interventions',
} as const;
export type Screen = keyof typeof SCREENS;

export interface Finding {
  subject: 'reports' | 'alerts' | 'reproduction' | 'forecast' | 'index' | 'topics' | 'measures';
  title: string;
  text: string;
  screen: Screen;
  /** It does not rest on the newest data, and so gives no place a reason. */
  stale: boolean;
}

export interface Reason {
  kind: 'alert' | 'threshold' | 'rising' | 'reproduction' | 'index' | 'silent' | 'measures';
  text: string;
  screen: Screen;
}

export interface PlaceToWatch {
  placeId: number;
  name: string;
  /** The count of its latest known period; null if it does not report the signal. */
  latest: number | null;
  /** Weightiest first. */
  reasons: Reason[];
}

/** What changed, and where to look first. */
export interface Briefing {
  findings: Finding[];
  /** Every place that has a reason, the most pressing first. */
  places: PlaceToWatch[];
  /** What `latest` counts, such as "cases in its last known week". Null without counts. */
  latestUnit: string | null;
  /** Results that the data allow but that do not rest on the newest data, with the settings to make them. */
  missing: { method: 'forecast' | 'index'; settings: object }[];
}

/** How many places a briefing shows before it is asked for all. */
export const SHOWN_PLACES = 5;
