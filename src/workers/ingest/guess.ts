import { basename } from 'node:path';
import { ALL_EXTENSIONS, FILE_EXTENSIONS, TABLE_EXTENSIONS, type ImportKind } from '../../domain/ingest.ts';
import { Refusal } from '../../domain/refusal.ts';
import { holdsDocuments } from '../../formats/documents/guess.ts';
import { BLOCK_ROWS, type RowBlock } from '../../formats/documents/rows.ts';
import { recogniseTracker } from '../../formats/documents/trackers.ts';
import { endsInOneOf, expandFolders } from '../../formats/folders.ts';
import { detectLayout } from '../../formats/ingest/layout.ts';
import { cellAt, combinations, type Table } from '../../formats/tables/table.ts';
import { firstBlock, tableOf } from './tables.ts';

/** Words for a population, and the heading that humanitarian tables give to its total. */
const SAYS_POPULATION = /pop|pobla|census|habitant|السكان|^t(_tl)?$/i;
const SAYS_EVENT = /^(sub.?)?(event|incident).?(id|date|type)/i;
/** A line list both tells its patients apart and describes them. */
const SAYS_PATIENT = [/^((case|patient).?)?(id|name|nom)$/i, /onset|^([aâ]ge|edad|idade)\b/i];

/** The files that go with a shapefile and are of no use by themselves. */
const SIDE_FILE = /\.(sbn|sbx|qix|qpj|qmd|shp\.xml)$/i;

const WORKBOOK = /\.(xlsx?|ods)$/i;

/** These hold maps or documents as often as tables. */
const MAY_BE_TABLE = /\.(zip|(?<!\.(tif|jsonl|ndjson)\.)gz|json)$/i;

/** Events come with long notes too. */
function isCorpus(block: RowBlock): boolean {
  const ofEvents = (header: string) => SAYS_EVENT.test(header) || /^lat(itude)?$/i.test(header);
  const tracker = recogniseTracker(block.headers);
  if (tracker) return 'text' in tracker.columns;
  return !block.headers.some(ofEvents) && holdsDocuments(block);
}

/** A corpus may be gigabytes, so only its start is read. */
async function startsAsCorpus(path: string): Promise<boolean> {
  try {
    const block = await firstBlock([path], {});
    return block !== undefined && isCorpus(block);
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function firstRows({ columns, rowNumbers }: Table): RowBlock {
  const rows = Array.from(rowNumbers.subarray(0, BLOCK_ROWS), (number, row) => ({
    number,
    cells: columns.map((column) => cellAt(column, row)),
  }));
  return { format: 'table', headers: columns.map(({ header }) => header), rows };
}

function kindOfTable(table: Table, name: string): ImportKind {
  const block = firstRows(table);
  if (isCorpus(block)) return 'documents';
  if (recogniseTracker(block.headers)) return 'interventions';
  const headed = (pattern: RegExp) => table.columns.find(({ header }) => pattern.test(header));
  if (headed(SAYS_EVENT)) return 'events';
  const { roles, signals, across } = detectLayout(table, { kind: 'counts' }, []);
  if (signals.length === 0 && SAYS_PATIENT.every(headed)) return 'line-list';
  const dated = across ?? roles.date ?? roles.week ?? roles.month;
  const [latitude, longitude] = [headed(/^lat(itude)?\b/i), headed(/^(lon|lng|long|longitude)\b/i)];
  if (latitude && longitude && signals.length === 0 && dated) return 'events';
  if (latitude && longitude && !roles.location) {
    // A grid's points fill its rows and columns; those of events are scattered.
    const points = combinations([latitude, longitude], table.rowNumbers.length).firstRows.length;
    return 3 * points > (latitude.cells.length - 1) * (longitude.cells.length - 1) ? 'grid' : 'events';
  }
  if (dated && signals.some(({ column }) => !SAYS_POPULATION.test(column.header))) return 'counts';
  return SAYS_POPULATION.test(name) || roles.population || headed(SAYS_POPULATION) ? 'population' : 'counts';
}

/** What a file is if it is no table, told from its name. */
function kindOfName(path: string): ImportKind | undefined {
  if (SIDE_FILE.test(path)) return 'boundaries';
  if (endsInOneOf(path, TABLE_EXTENSIONS)) return undefined;
  return (['boundaries', 'grid', 'documents'] as const).find((kind) =>
    endsInOneOf(path, FILE_EXTENSIONS[kind]),
  );
}

/** What a file most likely holds; for a folder, what most of its files do. The user can overrule it. */
export async function likelyKind(path: string): Promise<ImportKind> {
  let unlessTable: ImportKind = 'counts';
  try {
    const byKind = Map.groupBy(await expandFolders([path], ALL_EXTENSIONS), kindOfName);
    const [[kind, [file]]] = [...byKind].sort(([, one], [, other]) => other.length - one.length);
    const mayBeText = kind ? MAY_BE_TABLE.test(file) : !WORKBOOK.test(file);
    if (mayBeText && (await startsAsCorpus(file))) return 'documents';
    if (kind && !MAY_BE_TABLE.test(file)) return kind;
    unlessTable = kind ?? unlessTable;
    const table = await tableOf({ files: [file], choices: {} }, () => {});
    return kindOfTable(table, basename(file));
  } catch (error) {
    // The inspection that follows says why the file cannot be read.
    if (error instanceof Refusal) return unlessTable;
    throw error;
  }
}
