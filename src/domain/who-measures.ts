import type { Label } from './labels.ts';

/** The 45 coded measures of WHO's public health and social measures (PHSM), in the 15 groups of EpiTopics. */
const GROUPS = {
  'Communications and engagement': {
    definition:
      'Authorities inform or involve the public: campaigns, hotlines, briefings, action on rumours.',
    measures: {
      '8.4': 'Communications and engagement',
      '8.4.1': 'General public awareness campaigns',
      '8.4.2': 'Other communications',
    },
  },
  'Detecting and isolating cases': {
    definition:
      'Finding infected people, by testing those who seek care or by searching for them, and keeping them apart.',
    measures: { '3.1.1': 'Passive case detection', '3.1.2': 'Active case detection', '3.1.3': 'Isolation' },
  },
  'Domestic Travel': {
    definition:
      'Limits on moving within the country: checkpoints, sealed areas, halted transport. Not orders to stay at home.',
    measures: {
      '4.5.1': 'Suspending or restricting movement',
      '4.5.3': 'Restricting entry',
      '4.5.4': 'Closing internal land borders',
    },
  },
  'Environmental measures': {
    definition: 'Making places safer by cleaning, disinfecting or airing them.',
    measures: { '2.1': 'Cleaning and disinfecting surfaces and objects', '2.2': 'Improving air ventilation' },
  },
  'Financial packages': {
    definition:
      'Money or relief for households, firms or services: grants, loans, wage support, deferred taxes.',
    measures: { '8.3': 'Financial packages' },
  },
  'Gatherings, businesses and services': {
    definition:
      'Bans, size limits or conditions on people meeting, from visits at home to worship, weddings and mass events.',
    measures: {
      '4.3.1': 'Restricting private gatherings at home',
      '4.3.2': 'Cancelling, restricting or adapting private gatherings outside the home',
      '4.3.3': 'Cancelling, closing, restricting or adapting public gatherings outside the home',
      '4.3.4': 'Cancelling, restricting or adapting mass gatherings',
    },
  },
  'Individual measures': {
    definition:
      'What each person is asked to do: wash hands, cover coughs, keep a distance, wear protection other than a mask.',
    measures: {
      '1.1': 'Performing hand hygiene',
      '1.3': 'Performing respiratory etiquette',
      '1.5': 'Using other personal protective equipment',
      '1.6': 'Physical distancing',
    },
  },
  'International travel measures': {
    definition:
      'Anything that governs crossing a national border: advice, visas, bans, halted flights or ships, screening or quarantine of travellers.',
    measures: {
      '5.1': 'Providing travel advice or warning',
      '5.2': 'Restricting visas',
      '5.3': 'Restricting entry',
      '5.4': 'Restricting exit',
      '5.5': 'Entry screening and isolation or quarantine',
      '5.6': 'Exit screening and isolation or quarantine',
      '5.7': 'Suspending or restricting international flights',
      '5.8': 'Suspending or restricting international ferries or ships',
      '5.9': 'Closing international land borders',
    },
  },
  Masks: {
    definition: 'Advice or rules on covering the nose and mouth.',
    measures: { '1.4': 'Wearing a mask' },
  },
  'Offices, businesses, institutions and operations': {
    definition:
      'Workplaces, shops or public offices close, or change how they work, as with shorter hours or working from home.',
    measures: { '4.2.1': 'Adapting', '4.2.2': 'Closing' },
  },
  'Other measures': {
    definition:
      'A response that fits no other group: emergency laws, more beds, staff or supplies, medicines.',
    measures: {
      '6.1': 'Using medications for prevention',
      '6.2': 'Using medications for treatment',
      '8.1': 'Legal and policy regulations',
      '8.2': 'Scaling up',
      '8.5': 'Other',
    },
  },
  'School measures': {
    definition: 'Nurseries, schools or universities close, reopen or change how they teach.',
    measures: { '4.1.1': 'Adapting', '4.1.2': 'Closing' },
  },
  'Special populations': {
    definition:
      'Protection for people at high risk: the old or ill, those in care homes or prisons, displaced people.',
    measures: {
      '4.4.1': 'Shielding vulnerable groups',
      '4.4.2': 'Protecting populations in closed settings',
      '4.4.3': 'Protecting displaced populations',
    },
  },
  'Stay-at-home order': {
    definition: 'The public must or should stay indoors, all day or at set hours: lockdowns and curfews.',
    measures: { '4.5.2': 'Stay-at-home order' },
  },
  'Tracing and quarantining contacts': {
    definition: 'Finding the people whom a case has met, and keeping them apart while they might fall ill.',
    measures: { '3.2.1': 'Contact tracing', '3.2.2': 'Quarantine of contacts' },
  },
};

export type WhoGroup = keyof typeof GROUPS;

export const WHO_SCHEME: Label[] = Object.entries(GROUPS).map(([name, { definition, measures }]) => ({
  name,
  definition,
  mappings: Object.entries(measures).map(([code, measure]) => `${code} ${measure}`),
}));
