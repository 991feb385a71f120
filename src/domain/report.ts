import type { Day } from './day.ts';

/** In the order in which they are printed. */
export const SECTION_TITLES = {
  findings: 'Findings',
  map: 'Map',
  forecast: 'Forecast',
  decisions: 'Alerts and needs',
  index: 'Index',
  interventions: 'Interventions',
  'track-record': 'Track record',
  problems: 'Data problems',
  methods: 'Methods',
} as const;
export type ReportSection = keyof typeof SECTION_TITLES;
export const REPORT_SECTIONS = Object.keys(SECTION_TITLES) as ReportSection[];

export const LONGEST_COMMENT = 5_000;

export interface ReportComment {
  text: string;
  /** The last day with data when it was written, so that last week's words do not pass for this week's. */
  dataUntil: Day | null;
}

/** What a project remembers of its report. */
export interface ReportChoices {
  sections: ReportSection[];
  comments: Partial<Record<ReportSection, ReportComment>>;
  /** Where it was last saved as HTML, perhaps by someone else on another computer. */
  path: string | null;
}
