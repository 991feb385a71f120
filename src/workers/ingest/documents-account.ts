import { describeDay, formatDay, type Day } from '../../domain/day.ts';
import type { DocumentRecord } from '../../domain/document.ts';
import { PREVIEW_ROWS, type ImportInspection, type ImportProblem } from '../../domain/ingest.ts';
import { counted, formatNumber, listed } from '../../domain/words.ts';
import { DOCUMENT_ROLES, sampleColumns, type DocumentColumns } from '../../formats/documents/columns.ts';
import { textOf, type Row, type RowBlock } from '../../formats/documents/rows.ts';
import { MOST_LISTED } from './describe.ts';
import type { PlanInput } from './plan.ts';

const shortened = (text: string, most: number) =>
  text.slice(0, most).replace(/\s+/g, ' ') + (text.length > most ? '…' : '');

/** Counts what becomes of every row, and keeps the first few of each kind of problem. */
export class DocumentAccount {
  readonly inspection: ImportInspection;
  private rejected: string[] = [];
  /** Every rejected row after its reason, if they are to be saved. */
  private rejectedRows: string[][] = [];
  private onRejected: PlanInput['onRejected'];
  private unreadableDates: string[] = [];
  private notes = new Set<string>();
  private labelNames = new Set<string>();
  private firstSpill = '';
  private counts = { documents: 0, undated: 0, unplaced: 0, unreadableDates: 0, spills: 0, labelled: 0 };

  constructor(given: ImportInspection, onRejected?: PlanInput['onRejected']) {
    this.onRejected = onRejected;
    this.inspection = {
      ...given,
      roles: [...DOCUMENT_ROLES, 'mark'],
      preview: { headers: ['Date', 'Place', 'Text'], rows: [] },
    };
  }

  showColumns(block: RowBlock, columns: DocumentColumns, marked: number[] = []): void {
    this.inspection.sheets = block.sheets ?? [];
    this.inspection.sheet = block.sheet ?? null;
    this.inspection.columns = sampleColumns(block).map(({ header, index, cells }) => ({
      header,
      role:
        DOCUMENT_ROLES.find((role) => columns[role] === index) ?? (marked.includes(index) ? 'mark' : null),
      numeric: false,
      examples: [...new Set(cells)].slice(0, 3).map((cell) => shortened(cell, 60)),
    }));
  }

  count(fate: 'used' | 'repeated' | 'leftOut' | 'rejected', rows: number): void {
    this.inspection.rows.read += rows;
    this.inspection.rows[fate] += rows;
  }

  reject(where: string, reason: string, { cells }: Row, rows = 1): void {
    if (this.onRejected) this.rejectedRows.push([`${where}: ${reason}.`, ...Array.from(cells, textOf)]);
    this.count('rejected', rows);
    if (this.rejected.length < MOST_LISTED) this.rejected.push(`${where}: ${reason}.`);
  }

  note(message: string): void {
    if (this.notes.size < MOST_LISTED) this.notes.add(message);
  }

  noteEmptyFile(fileName: string): void {
    this.inspection.problems.push({ kind: 'notice', message: `${fileName} has no rows of data.` });
  }

  noteSpill(where: string): void {
    this.counts.spills++;
    this.firstSpill ||= where;
  }

  noteUnreadableDate(where: string, cell: string): void {
    if (this.counts.unreadableDates++ >= MOST_LISTED) return;
    this.unreadableDates.push(
      `${where}: "${shortened(cell, 40)}" is not a day, so the document is kept undated.`,
    );
  }

  preview(cells: () => string[]): void {
    const { rows } = this.inspection.preview;
    if (rows.length < PREVIEW_ROWS) rows.push(cells());
  }

  cover(day: Day): void {
    const period = (this.inspection.period ??= { cadence: 'day', firstDay: day, lastDay: day });
    period.firstDay = Math.min(period.firstDay, day);
    period.lastDay = Math.max(period.lastDay, day);
  }

  use({ text, day, place, labels }: DocumentRecord, rows: number): void {
    const { counts } = this;
    const names = labels?.map(({ name }) => name);
    this.count('used', rows);
    counts.documents++;
    this.preview(() => [
      day === null ? '–' : formatDay(day),
      place ?? '–',
      (names ? `[${names.join('; ') || 'none'}] ` : '') + shortened(text.replace('\n', ' · '), 120),
    ]);
    if (names) counts.labelled++;
    for (const name of names ?? []) this.labelNames.add(name);
    if (place === null) counts.unplaced++;
    if (day === null) counts.undated++;
    else this.cover(day);
  }

  finish(sampled: boolean): void {
    const { inspection, counts } = this;
    const { period, rows } = inspection;
    const places = new Set(inspection.places.flatMap(({ place }) => place ?? []));
    const from =
      places.size === 0 ? '' : ` from ${places.size === 1 ? [...places][0] : counted(places.size, 'place')}`;
    const dates = period
      ? `, dated ${[...new Set([period.firstDay, period.lastDay])].map(describeDay).join(' to ')}`
      : '';
    const found = `${counted(counts.documents, 'document')}${from}${dates}.`;
    inspection.summary = sampled
      ? `This is a sample: the first ${formatNumber(rows.read)} rows hold ${found} The import reads every row.`
      : found;
    const notices = [
      counts.labelled > 0 &&
        `${counted(counts.labelled, 'document has', 'documents have')} labels: ${listed([...this.labelNames], 20) || 'none'}.`,
      counts.spills > 0 &&
        `Text that spilt onto the next rows is joined to the article above: ${counted(counts.spills, 'row')}, from ${this.firstSpill}.`,
      counts.undated > 0 &&
        `${counted(counts.undated, 'document')} without a date will be kept, and left out of timelines.`,
      counts.unplaced > 0 &&
        `${counted(counts.unplaced, 'document')} without a place will be kept, and left out of each place's trends.`,
      ...this.unreadableDates,
    ].filter((message) => message !== false);
    this.listProblems(notices);
  }

  listProblems(notices: string[] = []): void {
    const { inspection } = this;
    this.onRejected?.([['reason', ...inspection.columns.map(({ header }) => header)], ...this.rejectedRows]);
    const unlisted = inspection.rows.rejected - this.rejected.length;
    if (this.rejected.length === MOST_LISTED && unlisted > 0)
      this.rejected.push(`And ${counted(unlisted, 'other')}.`);
    const problems = (kind: ImportProblem['kind'], messages: string[]) =>
      messages.map((message) => ({ kind, message }));
    inspection.problems.push(
      ...problems('rejected', this.rejected),
      ...problems('notice', [...notices, ...this.notes]),
    );
  }
}
