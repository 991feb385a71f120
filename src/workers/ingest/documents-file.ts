import { hash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import type { DocumentRecord } from '../../domain/document.ts';
import type { ImportChoices } from '../../domain/ingest.ts';
import type { Label } from '../../domain/labels.ts';
import type { RowSource } from '../../formats/documents/bytes.ts';
import {
  detectColumns,
  holdsCountryCodes,
  placeDepth,
  requireChosen,
  type DocumentColumns,
} from '../../formats/documents/columns.ts';
import { isDate } from '../../formats/documents/dates.ts';
import { LabelColumns } from '../../formats/documents/labels.ts';
import { textOf, type Row, type RowBlock } from '../../formats/documents/rows.ts';
import { holdsOtherRows, isMergedPart, isSpill, rejoin } from '../../formats/documents/spills.ts';
import { recogniseTracker } from '../../formats/documents/trackers.ts';
import { isMissing } from '../../formats/values/text.ts';
import { countryMentioned, countryNamed, countryOf } from '../../methods/places/countries.ts';
import type { DocumentAccount } from './documents-account.ts';
import { DateColumn } from './documents-dates.ts';
import type { PlaceNames } from './documents-places.ts';

export interface Reading {
  sources: RowSource[];
  choices: ImportChoices;
  account: DocumentAccount;
  places: PlaceNames;
  scheme: Label[];
}

/** An article, which the next rows may continue. */
interface Draft {
  row: Row;
  text: string;
  rows: number;
}

/** The depths of provinces, districts and towns, whose codes are not those of countries. */
const SMALLER_PLACES: (number | undefined)[] = [1, 2, 4];

const isBlank = (text: string) => text.length < 20 && isMissing(text);

/** Turns one file's rows into documents. */
export class DocumentFile {
  private columns: DocumentColumns = {};
  private dates: DateColumn;
  private block?: RowBlock;
  private draft?: Draft;
  private documents: DocumentRecord[] = [];
  private labels?: LabelColumns;
  private fileName: string;
  private path: string;
  private reading: Reading;
  /** The place of rows that name none. */
  private place?: string;
  private rowless = true;
  private takesCodes = true;
  private hasCodes = false;

  constructor({ path, fileName }: RowSource, reading: Reading) {
    this.path = path;
    this.fileName = fileName;
    this.reading = reading;
    this.dates = new DateColumn(reading.choices.dates, reading.account.inspection.fileNames.length === 1);
  }

  /** The documents that these rows complete. */
  async add(block: RowBlock, wholeFile: () => AsyncIterable<RowBlock>): Promise<DocumentRecord[]> {
    const isNew = block.headers.length > (this.block?.headers.length ?? 0) && block.rows.length > 0;
    this.block = block;
    if (isNew) this.findColumns(block);
    const { date } = this.columns;
    if (date !== undefined) await this.dates.settle(block, date, this.fileName, wholeFile);
    for (const row of block.rows) this.addRow(row, block);
    return this.documents.splice(0);
  }

  /** The last document. */
  end(): DocumentRecord[] {
    if (this.rowless) this.reading.account.noteEmptyFile(this.fileName);
    else if (this.block?.format === 'json')
      requireChosen(this.block, this.fileName, this.reading.choices.columns ?? {});
    this.closeDraft();
    return this.documents;
  }

  private findColumns(block: RowBlock): void {
    const { choices, account, scheme } = this.reading;
    const isFirst = account.inspection.columns.length === 0;
    if (block.format === 'text') this.columns = { id: 0, date: 1, text: 2 };
    else {
      const tracker = recogniseTracker(block.headers);
      if (tracker) account.note(tracker.notice);
      try {
        detectColumns(
          block,
          this.fileName,
          { ...tracker?.columns, ...choices.columns },
          countryNamed,
          this.columns,
        );
      } catch (error) {
        account.showColumns(block, this.columns);
        throw error;
      }
      this.labels = new LabelColumns(block, { choices, scheme, tracker, columns: this.columns });
      if (isFirst) account.showColumns(block, this.columns, this.labels.marked);
    }
    const { location } = this.columns;
    const ofFolder = () => countryNamed(basename(dirname(this.path)));
    const ofName = () => countryMentioned(basename(this.path).replace(/\.\w+(\.gz)?$/i, ''));
    this.place = choices.location;
    if (location === undefined) {
      // A text file's name is often its headline, which may be about another country.
      this.place ??= (block.format === 'text' ? (ofFolder() ?? ofName()) : (ofName() ?? ofFolder()))?.name;
      return;
    }
    const cells = block.rows.map(({ cells }) => textOf(cells[location])).filter((cell) => cell !== '');
    const depth = placeDepth(block.headers[location]);
    this.hasCodes = holdsCountryCodes(block, location);
    this.takesCodes =
      depth === 0 ||
      (!SMALLER_PLACES.includes(depth) &&
        cells.every((cell) => cell.length > 3 || isBlank(cell) || (/\p{L}/u.test(cell) && countryOf(cell))));
  }

  private where({ number }: Row): string {
    const { format } = this.block!;
    return format === 'text'
      ? this.fileName
      : `${this.fileName}, ${format === 'json' ? 'line' : 'row'} ${number}`;
  }

  private cell({ cells }: Row, role: keyof DocumentColumns): string {
    const column = this.columns[role];
    return column === undefined ? '' : textOf(cells[column]);
  }

  private addRow(row: Row, block: RowBlock): void {
    const { account } = this.reading;
    const { headers, format } = block;
    this.rowless = false;
    let text = this.cell(row, 'text');
    let { fault } = row;
    if (format === 'table') {
      if (headers.every((header, index) => header === textOf(row.cells[index])))
        return account.count('leftOut', 1);
      const date = this.cell(row, 'date');
      const isDated = this.dates.dayOf(date) !== undefined || isDate(date);
      const isPart = isMergedPart(row, this.columns);
      if (this.draft && (isPart || (!isDated && isSpill(row, block, this.columns)))) {
        const own = row.cells.filter((_, column) => !row.merged?.includes(column));
        this.draft.text += `\n${rejoin(own, block)}`;
        this.draft.rows++;
        return account.noteSpill(this.where(row));
      }
      if (holdsOtherRows(row, block, this.columns))
        fault = 'a quotation mark is not closed, so the rows after it have run into it';
      else if (row.cells.slice(headers.length).some((cell) => textOf(cell) !== '')) {
        const runsOver = this.columns.text === headers.length - 1 && (isDated || isBlank(date));
        if (runsOver) text = rejoin(row.cells.slice(this.columns.text), block);
        else fault = 'it has more cells than the header, perhaps because its text is not in quotation marks';
      }
    }
    this.closeDraft();
    this.draft = { row: fault ? { ...row, fault } : row, text, rows: 1 };
  }

  private placeName(row: Row): string | undefined {
    // Of a list of places, the first is taken.
    const name = this.cell(row, 'location').split('\n', 1)[0];
    return isBlank(name) && !(this.hasCodes && /^[A-Z]{2}$/.test(name)) ? this.place : name;
  }

  private closeDraft(): void {
    if (!this.draft) return;
    const { account, places } = this.reading;
    const { row, rows } = this.draft;
    const body = this.draft.text.trim().replace(/\r\n?/g, '\n');
    this.draft = undefined;
    if (row.fault || isBlank(body) || !/[\p{L}\p{M}]{2}/u.test(body))
      return account.reject(this.where(row), row.fault ?? 'it has no text', row, rows);

    const name = this.placeName(row);
    const match = name === undefined ? undefined : places.count(name, this.takesCodes || name === this.place);
    if (match?.place === null) return account.count('leftOut', rows);
    const place = match?.place ?? null;

    const date = this.cell(row, 'date');
    const day = this.dates.dayOf(date) ?? null;
    if (day === null && !isBlank(date)) account.noteUnreadableDate(this.where(row), date);

    const title = this.cell(row, 'title').replace(/\s+/g, ' ');
    const text =
      isBlank(title) || `${body.slice(0, title.length + 1)}\n`.startsWith(`${title}\n`)
        ? body
        : `${title}\n${body}`;
    const givenId = this.cell(row, 'id') || hash('sha1', `${place}\n${day}\n${text}`).slice(0, 16);
    const labels = this.labels?.read(row, (message) => account.note(`${this.where(row)}: ${message}.`));
    const document = { givenId, text, day, place, ...(labels && { labels }) };
    account.use(document, rows);
    this.documents.push(document);
  }
}
