import type { Boundary } from './boundary.ts';
import type { Day } from './day.ts';
import type { MeasureRecord } from './labels.ts';
import type { Place } from './place.ts';
import type { Cadence, Observations, Signal, SignalKind } from './signal.ts';

export const IMPORT_KINDS = [
  'counts',
  'line-list',
  'population',
  'boundaries',
  'events',
  'grid',
  'documents',
  'interventions',
] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

export const TABLE_EXTENSIONS = ['csv', 'tsv', 'txt', 'xlsx', 'xls', 'ods'];

const TABLES_OR_EXPORTS = [...TABLE_EXTENSIONS, 'zip', 'gz', 'json'];

/** The files that a file dialog offers, and that are taken from a folder. */
export const FILE_EXTENSIONS: Record<ImportKind, string[]> = {
  counts: TABLES_OR_EXPORTS,
  'line-list': TABLES_OR_EXPORTS,
  population: TABLES_OR_EXPORTS,
  boundaries: ['geojson', 'json', 'shp', 'zip', 'topojson', 'dbf', 'shx', 'prj', 'cpg'],
  events: TABLES_OR_EXPORTS,
  grid: ['nc', 'nc4', 'hdf5', 'tif', 'tiff', 'tif.gz', 'h5', 'he5', 'hdf', 'cdf', 'csv'],
  documents: ['jsonl', 'ndjson', 'zip', 'gz', 'json', 'md', ...TABLE_EXTENSIONS],
  interventions: [...TABLE_EXTENSIONS, 'jsonl', 'ndjson', 'zip', 'gz'],
};
export const ALL_EXTENSIONS = [...new Set(Object.values(FILE_EXTENSIONS).flat())];

/** The user's answers. Whatever is absent is worked out from the file, or asked. */
export interface ImportChoices {
  kind: ImportKind;
  /** Of the data set; for one value column, of the signal; for documents, of their collection. */
  name?: string;
  /** Of a workbook; among boundaries, the layer. */
  sheet?: string;
  encoding?: string;
  /** Role or signal name → header. An empty header says that no column has the role. */
  columns?: Record<string, string>;
  /** What every signal's numbers are, unless `countsBySignal` says otherwise. */
  counts?: SignalKind;
  countsBySignal?: Record<string, SignalKind>;
  dates?: 'dmy' | 'mdy';
  weeks?: 'iso' | 'mmwr';
  /** The decimal mark, where 1.234 or 1,234 could be read either way. */
  decimal?: 'point' | 'comma';
  /** Whether a weekly report's date is the first or the last day of its period. */
  dated?: 'start' | 'end';
  /** How often reports come, where the dates do not show it. */
  cadence?: Cadence;
  /** Name in the file → the place that it is, or is part of. */
  aliases?: Record<string, string>;
  /** Names in the file to leave out. */
  drop?: string[];
  /** The place of a file that has no place column. */
  location?: string;
  /** A file with no place column holds for each of the project's places alike. */
  everyPlace?: boolean;
  /** The day on which the file's revisions became known. */
  issued?: Day;
  /** Which variable of a grid file to read. */
  variable?: string;
  /** The unit of a grid's values, where the file does not state it. */
  unit?: string;
  /** The headers of columns that are each one label, marked with x or 1. */
  labelColumns?: string[];
  /** What stands between the labels in one cell. */
  separator?: string;
  /** Header → the values whose rows are kept. */
  filter?: Record<string, string[]>;
  /** The last day for which a line list has all its cases. */
  completeUntil?: Day;
  skipBadRows?: boolean;
}

export interface EarlierImport {
  fileNames: string[];
  /** A digest of the table's headers. */
  headers: string;
  choices: ImportChoices;
}

/** Something that the file does not settle. The import waits for the answer. */
export interface ImportQuestion {
  /** The wizard step that asks it. */
  step: 'columns' | 'places' | 'problems';
  /** Names the file, the column and the value, and says what to choose. */
  message: string;
  /** How to answer on the command line, such as "--dates dmy or --dates mdy". */
  option: string;
  /** Ready answers, each to be merged into the choices. None if the answer is a column or a name. */
  answers: { label: string; choices: Partial<ImportChoices> }[];
}

/** A question as the command line asks it. */
export function describeQuestion({ message, option }: ImportQuestion): string {
  return option ? `${message}\n  Use ${option}` : message;
}

export interface ColumnReading {
  header: string;
  /** A role such as 'date', 'location', 'code' or 'population'; 'signal'; or null if the column is not used. */
  role: string | null;
  /** For a signal, its name and, once settled, its kind. */
  signal?: { name: string; kind: SignalKind | null };
  /** It is one of several columns, one for each date or place, that together hold the signal. */
  across?: boolean;
  numeric: boolean;
  examples: string[];
}

/** What becomes of one name in the file. */
export interface PlaceMatch {
  name: string;
  code: string | null;
  rows: number;
  /** The place that its rows count towards; null if it is left out. */
  place: string | null;
  outcome: 'new' | 'known' | 'joined' | 'merged' | 'left-out';
  /** Why, in a few words: "same code, 18". */
  reason: string;
  /** A place that it may be a misspelling of. Never applied unasked. */
  suggestion: string | null;
}

export interface ImportProblem {
  /** 'rejected' rows are not imported; a 'repair' changes how values are read; a 'notice' changes nothing. */
  kind: 'rejected' | 'repair' | 'notice';
  message: string;
}

export const PREVIEW_ROWS = 12;

/** What an import would do with the choices so far. Later parts are empty until earlier questions are answered. */
export interface ImportInspection {
  fileNames: string[];
  sheets: string[];
  sheet: string | null;
  columns: ColumnReading[];
  /** The roles that a column can take in this kind of import. */
  roles: string[];
  /** The first rows as understood: dates in ISO form, plain numbers. */
  preview: { headers: string[]; rows: string[][] };
  period: { cadence: Cadence; firstDay: Day; lastDay: Day; dated?: 'start' | 'end' } | null;
  /** The columns by which rows can be filtered, with their values. Never stored. */
  filters?: { header: string; values: { value: string; rows: number }[] }[];
  /** The earlier import whose choices were reused. */
  reused?: string;
  /** The choices in force, if some were reused. */
  choices?: ImportChoices;
  /** How the file differs from what the project has. `revisions` lists the largest. */
  differences?: {
    added: number;
    revised: number;
    unchanged: number;
    revisions: { signal: string; place: string; day: Day; before: number; after: number }[];
  };
  places: PlaceMatch[];
  /** Names of the places already in the project. */
  knownPlaces: string[];
  problems: ImportProblem[];
  /** Every row is accounted for: read = used + repeated + leftOut + rejected. */
  rows: { read: number; used: number; repeated: number; leftOut: number; rejected: number };
  questions: ImportQuestion[];
  /** What it brings, in a sentence. */
  summary: string;
}

/** What an import adds to a project. New places and signals have ids above all those in use. */
export interface ImportChanges {
  /** The places that are new or changed, each with only the aliases, codes and populations that it gains. */
  places: Place[];
  signals: { signal: Signal; observations: Map<number, Observations> }[];
  /** New and changed outlines, by place id. */
  boundaries?: Map<number, Boundary>;
  /** Every pair of bordering places in the project, in place of those derived before. */
  neighbours?: [number, number][];
  measures?: MeasureRecord[];
}

export const IMPORT_LIMITS = { files: 5_000, textFiles: 200_000, places: 50_000 };
