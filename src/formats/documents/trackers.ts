import { labelFinder } from '../../domain/scheme.ts';
import { WHO_SCHEME, type WhoGroup } from '../../domain/who-measures.ts';
import { headerKey } from '../tables/table.ts';

/** A public tracker of measures, whose files are known by their headers. */
interface Tracker {
  name: string;
  signature: string[];
  /** Each role's headers, the best first. */
  columns: Record<string, string[]>;
  /** The column that says whether a measure is new, changed or lifted. */
  stage: string[];
  /** A finer category, which tells masks from the rest of their group. */
  detail?: string;
  /** Its categories in WHO's groups. These mappings are model-made. */
  groups?: Partial<Record<WhoGroup, string[]>>;
}

const TRACKERS: Tracker[] = [
  {
    name: 'WHO-PHSM',
    signature: ['country_territory_area', 'date_start'],
    columns: {
      id: ['who_id'],
      text: ['comments'],
      date: ['date_start'],
      location: ['country_territory_area'],
      labels: ['who_code', 'npi_label'],
    },
    stage: ['measure_stage', 'stage_label'],
  },
  {
    name: 'ACAPS',
    signature: ['country', 'measure', 'date_implemented'],
    columns: {
      id: ['id'],
      text: ['comments'],
      date: ['date_implemented'],
      location: ['country'],
      labels: ['measure'],
    },
    stage: ['log_type'],
    groups: {
      'Communications and engagement': ['Awareness campaigns'],
      'Detecting and isolating cases': [
        'Testing policy',
        'Mass population testing',
        'Surveillance and monitoring',
      ],
      'Domestic Travel': ['Domestic travel restrictions', 'Checkpoints within the country'],
      'Financial packages': ['Economic measures'],
      'Gatherings, businesses and services': [
        'Limit public gatherings',
        'Amendments to funeral and burial regulations',
      ],
      'Individual measures': ['General recommendations'],
      'International travel measures': [
        'Border closure',
        'Complete border closure',
        'Border checks',
        'International flights suspension',
        'Visa restrictions',
        'Health screenings in airports and border crossings',
        'Additional health/documents requirements upon arrival',
      ],
      Masks: ['Requirement to wear protective gear in public'],
      'Offices, businesses, institutions and operations': ['Closure of businesses and public services'],
      'Other measures': [
        'Strengthening the public health system',
        'Other public health measures enforced',
        'Emergency administrative structures activated or established',
        'State of emergency declared',
        'Psychological assistance and medical social work',
        'Military deployment',
        'Limit product imports/exports',
        'Humanitarian exemptions',
        'Obligatory medical tests not related to COVID-19',
      ],
      'School measures': ['Schools closure'],
      'Special populations': [
        'Changes in prison-related policies',
        'Lockdown of refugee/idp camps or other minorities',
      ],
      'Stay-at-home order': ['Curfews', 'Partial lockdown', 'Full lockdown'],
      'Tracing and quarantining contacts': ['Isolation and quarantine policies'],
    },
  },
  {
    name: 'CoronaNet',
    signature: ['policy_id', 'type', 'date_start', 'country'],
    columns: {
      id: ['record_id'],
      text: ['description', 'event_description'],
      date: ['date_start'],
      location: ['country'],
      labels: ['type'],
    },
    stage: ['update_type', 'entry_type'],
    detail: 'type_sub_cat',
    groups: {
      'Communications and engagement': ['Public Awareness Measures', 'Anti-Disinformation Measures'],
      'Detecting and isolating cases': ['Health Testing', 'Health Monitoring'],
      'Domestic Travel': ['Internal Border Restrictions'],
      'Environmental measures': ['Hygiene'],
      'Gatherings, businesses and services': ['Restrictions of Mass Gatherings'],
      'Individual measures': ['Social Distancing'],
      'International travel measures': ['External Border Restrictions'],
      'Offices, businesses, institutions and operations': [
        'Restriction and Regulation of Businesses',
        'Restriction and Regulation of Government Services',
      ],
      'Other measures': [
        'Health Resources',
        'COVID-19 Vaccines',
        'Declaration of Emergency',
        'New Task Force, Bureau or Administrative Configuration',
        'Other Policy Not Listed Above',
      ],
      'School measures': ['Closure and Regulation of Schools'],
      'Stay-at-home order': ['Lockdown', 'Curfew'],
      'Tracing and quarantining contacts': ['Quarantine'],
    },
  },
];

export interface TrackerFile {
  notice: string;
  /** Role → header. */
  columns: Record<string, string>;
  stageColumns: number[];
  detailColumn: number;
  groupOf(category: string, detail: string): string | undefined;
}

export function recogniseTracker(headers: string[]): TrackerFile | undefined {
  const keys = headers.map(headerKey);
  const tracker = TRACKERS.find(({ signature }) => signature.every((header) => keys.includes(header)));
  if (!tracker) return undefined;
  const { name, columns, stage, detail = '', groups } = tracker;
  const present = (names: string[]) => names.map((key) => keys.indexOf(key)).filter((index) => index >= 0);
  const find = labelFinder(
    groups
      ? Object.entries(groups).map(([name, mappings]) => ({ name, mappings, definition: '' }))
      : WHO_SCHEME,
  );
  return {
    notice: groups
      ? `Read as a file from ${name}. Its categories are put in WHO's 15 groups by a model-made mapping, which ${name} has not checked.`
      : `Read as a file from ${name}. Its codes are put in 15 groups.`,
    columns: Object.fromEntries(
      Object.entries(columns).flatMap(([role, names]) =>
        present(names)
          .slice(0, 1)
          .map((index) => [role, headers[index]]),
      ),
    ),
    stageColumns: present(stage),
    detailColumn: keys.indexOf(detail),
    groupOf(category, detail) {
      const group = find(category);
      return group === 'Individual measures' && /\bmasks?\b/i.test(detail) ? 'Masks' : group;
    },
  };
}
