import type { Day } from '../../domain/day.ts';
import { datePart, dayIn, type DateOrder } from '../../formats/documents/dates.ts';
import { textOf, type RowBlock } from '../../formats/documents/rows.ts';
import { settleOrder } from '../../formats/ingest/columns.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';

const MOST_REMEMBERED = 100_000;

/** The days of one file's date column, which has one order throughout. */
export class DateColumn {
  private readings = new Map<string, Record<DateOrder, Day | undefined>>();
  /** A date that fits only day first, one that fits only month first, and one that fits both. */
  private examples: { dmy?: string; mdy?: string; either?: string } = {};
  private order?: DateOrder;
  private chosen?: DateOrder;

  /** Among several files, the user's order is for those that do not show their own. */
  constructor(chosen: DateOrder | undefined, onlyFile: boolean) {
    this.chosen = chosen;
    if (onlyFile) this.order = chosen;
  }

  private read(cell: string): Record<DateOrder, Day | undefined> {
    const date = datePart(cell);
    let reading = this.readings.get(date);
    if (reading) return reading;
    const { dmy, mdy } = (reading = { dmy: dayIn(date, 'dmy'), mdy: dayIn(date, 'mdy') });
    if (dmy !== mdy) this.examples[dmy === undefined ? 'mdy' : mdy === undefined ? 'dmy' : 'either'] ??= date;
    if (this.readings.size < MOST_REMEMBERED) this.readings.set(date, reading);
    return reading;
  }

  /** Call before reading a block's days. If they fit both orders, the whole file is searched for one that does not. */
  async settle(
    block: RowBlock,
    column: number,
    where: string,
    wholeFile: () => AsyncIterable<RowBlock>,
  ): Promise<void> {
    if (this.chosen && this.order) return;
    const scan = ({ rows }: RowBlock) => {
      for (const { cells } of rows) this.read(textOf(cells[column]));
      return this.examples.dmy ?? this.examples.mdy;
    };
    if (!scan(block)) {
      if (!this.examples.either) return;
      for await (const other of wholeFile()) if (scan(other)) break;
    }
    try {
      this.order = settleOrder(Object.values(this.examples), `${where}, column "${block.headers[column]}"`);
    } catch (error) {
      if (!(error instanceof Unsettled && this.chosen)) throw error;
      this.order = this.chosen;
    }
  }

  dayOf(cell: string): Day | undefined {
    return this.read(cell)[this.order ?? 'dmy'];
  }
}
