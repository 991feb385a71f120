import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import { columnQuestion, Unsettled } from '../ingest/questions.ts';
import { anyOf, exactly, placeWord, says } from '../ingest/vocabulary.ts';
import { headerKey } from '../tables/table.ts';
import { isMissing } from '../values/text.ts';
import { isDate } from './dates.ts';
import { BLOCK_ROWS, textOf, type RowBlock } from './rows.ts';

export const DOCUMENT_ROLES = ['text', 'title', 'date', 'location', 'id', 'labels'] as const;

/** Each role's column. A column of links is not imported, but shows where an article starts. */
export type DocumentColumns = Partial<Record<(typeof DOCUMENT_ROLES)[number] | 'link', number>>;

const TEXT_WORDS =
  'texts?|fulltext|body|contents?|article|story|summary|abstract|description|message|tweet|texte|contenu|corps|resume|texto|contenido|cuerpo|noticia|resumen|descripcion|النص|نص|المحتوى|المقال';
export const namesText = exactly(`(full |article |main |news )?(${TEXT_WORDS})`);
const saysText = anyOf(`${TEXT_WORDS}|comments?`);
const saysTitle = exactly(
  '(article |news |story )?(title|headline|heading|titre|titulo|titular|العنوان|عنوان)',
);
const saysId = exactly(
  '(doc|document|article|record|story|news|post|tweet)? ?(id|uid|uuid|guid|identifier|identifiant)',
);
const saysPublished = anyOf('publish|published|pub|pubdate|publication|publicacion|posted|announced|النشر');
const saysFetched = anyOf('crawled|scraped|retrieved|accessed|downloaded|collected');
const saysHandled = (header: string) => says.sent(header) ?? saysFetched(header);
const saysCountryCode = exactly('iso( ?a)?( [23])?( code)?');

export const isLink = (text: string) => /^(https?:\/\/|www\.)\S+$/.test(text);

interface Sample {
  index: number;
  header: string;
  /** The filled cells among the first rows. */
  cells: string[];
  /** Words in a row, on average. */
  words: number;
}

export function sampleColumns({ headers, rows }: RowBlock): Sample[] {
  const first = rows.slice(0, BLOCK_ROWS);
  return headers.map((header, index) => {
    const cells = first.map(({ cells }) => textOf(cells[index])).filter((cell) => cell !== '');
    const words = cells.reduce((sum, cell) => sum + cell.split(/\s+/, 300).length, 0);
    return { index, header, cells, words: words / (first.length || 1) };
  });
}

function mostCells({ cells }: Sample, test: (cell: string) => unknown): boolean {
  const known = cells.slice(0, 60).filter((cell) => cell.length > 20 || !isMissing(cell));
  return 2 * known.filter(test).length > known.length;
}

/** Fewer words than this are a name or a label. */
const FEWEST_WORDS = 4;

function findText(free: Sample[], where: string): Sample {
  const ranked = free.toSorted((one, other) => other.words - one.words);
  const bodies = ranked.filter(({ header }) => !saysTitle(header));
  const named = bodies.find(
    ({ header, words }) =>
      (namesText(header) || (saysText(header) && words >= FEWEST_WORDS)) && 4 * words >= bodies[0].words,
  );
  const prose = (bodies[0]?.words >= FEWEST_WORDS ? bodies : ranked).filter(
    ({ words }, _, [longest]) => words >= FEWEST_WORDS && 2 * words > longest.words,
  );
  if (named || prose.length === 1) return named ?? prose[0];
  const candidates = (prose.length > 0 ? prose : ranked).map(({ header }) => header);
  const cause = prose.length > 0 ? `${listed(candidates)} all hold text` : 'no column holds sentences';
  throw new Unsettled(
    columnQuestion(`${where}: ${cause}. Choose the column with the documents' text.`, 'text', candidates),
  );
}

export function findDate(free: Sample[], where: string): Sample | undefined {
  const isNamed = (header: string) => says.date(header) ?? saysPublished(header) ?? /created/i.test(header);
  const dated = free.filter((column) =>
    mostCells(
      column,
      (cell) =>
        isDate(cell) && (isNamed(column.header) || !/^[\d.]+$/.test(cell) || cell.split('.').length > 2),
    ),
  );
  const best = [
    dated.filter(({ header }) => says.plainDate(header)),
    dated.filter(({ header }) => saysPublished(header) && !saysHandled(header)),
    dated.filter(({ header }) => !saysHandled(header) && !says.end(header)),
    dated,
    free.filter(({ header }) => says.plainDate(header)),
  ].find((columns) => columns.length > 0);
  if (!best || best.length === 1) return best?.[0];
  const headers = best.map(({ header }) => header);
  throw new Unsettled(
    columnQuestion(
      `${where}: ${listed(headers)} all hold dates. Choose the one that dates the documents.`,
      'date',
      headers,
    ),
  );
}

/** How small the places in a column are said to be, from 0 for countries. */
export const placeDepth = (header: string) =>
  saysCountryCode(header) ? 0 : placeWord({ header, tag: '' })?.depth;

/** Among two-letter codes, NA is Namibia. */
export function holdsCountryCodes({ rows }: RowBlock, column = -1): boolean {
  const cells = rows.map(({ cells }) => textOf(cells[column])).filter((cell) => cell !== '');
  return 2 * cells.filter((cell) => /^[A-Z]{2}$/.test(cell)).length > cells.length;
}

export function findLocation(free: Sample[], isCountry: (name: string) => unknown): Sample | undefined {
  // The countries in a record's other lists are those of its readers, or of things that it mentions.
  const own = free.filter(
    ({ header, cells }) =>
      cells.length > 0 && (!header.includes('[') || /^(source\.)?locations\[0\]\.country$/.test(header)),
  );
  const named = own
    .filter(({ header, words }) => placeDepth(header) !== undefined && words < 2 * FEWEST_WORDS)
    .sort(
      (one, other) =>
        placeDepth(one.header)! - placeDepth(other.header)! || one.header.length - other.header.length,
    );
  const holdsCountries = (column: Sample) => mostCells(column, (cell) => cell.length < 60 && isCountry(cell));
  return (
    named.find(holdsCountries) ??
    named[0] ??
    own.find((column) => !saysTitle(column.header) && holdsCountries(column))
  );
}

/** Asks about a column that the user named and the file lacks. */
export function requireChosen({ headers }: RowBlock, where: string, chosen: Record<string, string>): void {
  for (const [role, header] of Object.entries(chosen)) {
    if (header === '' || headers.some((other) => headerKey(other) === headerKey(header))) continue;
    throw new Unsettled(
      columnQuestion(`${where} has no column "${header}". It has ${listed(headers, 12)}.`, role, headers),
    );
  }
}

/** The columns that the user named, and for the other roles those that the headers and the first rows show. */
export function detectColumns(
  block: RowBlock,
  where: string,
  chosen: Record<string, string>,
  isCountry: (name: string) => unknown,
  columns: DocumentColumns,
): void {
  const samples = sampleColumns(block);
  for (const [role, header] of Object.entries(chosen)) {
    const known = DOCUMENT_ROLES.find((name) => name === role);
    if (!known)
      throw new Refusal(`Documents have no "${role}" column. The roles are ${listed(DOCUMENT_ROLES)}.`);
    if (header === '') continue;
    columns[known] = samples.find((column) => headerKey(column.header) === headerKey(header))?.index;
  }
  // A field of JSON Lines may first appear in a later record.
  requireChosen(block, where, block.format === 'json' ? { text: chosen.text ?? '' } : chosen);
  const take = (role: keyof DocumentColumns, find: (free: Sample[]) => Sample | undefined) => {
    if (role in chosen) return;
    columns[role] ??= find(samples.filter(({ index }) => !Object.values(columns).includes(index)))?.index;
  };
  take(
    'id',
    (free) =>
      free.find(({ header }) => headerKey(header) === 'id') ?? free.find(({ header }) => saysId(header)),
  );
  take('labels', (free) => free.find(({ header }) => /^labels?$/.test(headerKey(header))));
  take('date', (free) => findDate(free, where));
  take('text', (free) => findText(free, where));
  take('title', (free) => free.find(({ header }) => saysTitle(header)));
  take('location', (free) => findLocation(free, isCountry));
  take('link', (free) => free.findLast((column) => mostCells(column, isLink)));
  if (columns.text === undefined) {
    throw new Unsettled(
      columnQuestion(`${where}: choose the column with the documents' text.`, 'text', block.headers),
    );
  }
  const header = block.headers[columns.text];
  if (
    block.format === 'table' &&
    (header.split(' ').length > 12 || isDate(block.headers[columns.date ?? -1] ?? ''))
  ) {
    throw new Refusal(
      `${where} has no header row. Add a first row that names the columns, such as date, country and text.`,
    );
  }
}
