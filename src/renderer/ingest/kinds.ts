import type { ImportKind } from '../../domain/ingest.ts';

interface KindWords {
  title: string;
  description: string;
  /** The wizard's second step: its title, and what it asks of the user. */
  step: string;
  check: string;
}

const COLUMNS = {
  step: 'Check columns',
  check: 'Check what each column holds. The preview shows how the rows are understood.',
};

export const KIND_WORDS: Record<ImportKind, KindWords> = {
  counts: {
    title: 'Counts',
    description: 'Cases, deaths, rainfall or other numbers by date and place, in CSV or Excel.',
    ...COLUMNS,
  },
  'line-list': {
    title: 'Line list',
    description: 'A row for each patient. Only the counts by date and place are kept.',
    ...COLUMNS,
  },
  population: {
    title: 'Populations',
    description: 'How many people live in each place. Optional; it lets you see rates.',
    ...COLUMNS,
  },
  boundaries: {
    title: 'Boundaries',
    description:
      'Outlines of the places, in GeoJSON, TopoJSON or a shapefile. They give maps and neighbours.',
    step: 'Check names',
    check: 'Check which property of the areas holds their names, and which their codes.',
  },
  events: {
    title: 'Events',
    description: 'A row for each event, such as a clash, with a date and a place or coordinates.',
    ...COLUMNS,
  },
  grid: {
    title: 'Grids',
    description: 'Rainfall or temperature in NetCDF, HDF5, GeoTIFF or CSV. They need boundaries.',
    step: 'Check the grid',
    check: 'Check what is read from the grid. The preview shows what it comes to in each place.',
  },
  documents: {
    title: 'Documents',
    description:
      'News articles or reports, in JSON Lines, CSV, Excel or a folder of text files. They give topics.',
    step: 'Check columns',
    check: 'Check where the text, date, place and labels come from. Only the text is required.',
  },
  interventions: {
    title: 'Interventions',
    description: 'Recorded measures by place and date, from WHO-PHSM, ACAPS, CoronaNet or your own table.',
    ...COLUMNS,
  },
};
