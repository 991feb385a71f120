import type { ImportChoices } from '../../domain/ingest.ts';
import type { Change, Label, LabelDecision } from '../../domain/labels.ts';
import { Refusal } from '../../domain/refusal.ts';
import { labelFinder, labelKey } from '../../domain/scheme.ts';
import { WHO_SCHEME } from '../../domain/who-measures.ts';
import { listed } from '../../domain/words.ts';
import { headerKey } from '../tables/table.ts';
import { isMissing } from '../values/text.ts';
import { sampleColumns } from './columns.ts';
import { textOf, type Row, type RowBlock } from './rows.ts';
import type { TrackerFile } from './trackers.ts';

const TICK = /^[x×✓✔]$/i;
const MARKED = /^([x×✓✔y]|1([.,]0+)?|yes|true|oui|vrai|s[ií]|verdadero)$/i;
const UNMARKED = /^(|0([.,]0+)?|n|no|non|false|faux|falso|-)$/i;
const NO_LABEL = /^(none|no measures?|\[\s*\]|character\(0\))$/i;

const findWhoGroup = labelFinder(WHO_SCHEME);

/**
 * Neighbouring columns that hold little but marks: two with ticks, or three with ones or yeses, since other
 * tables have a flag or two. A column that is empty in the first rows may be marked later, so it is kept.
 */
function detectMarked(block: RowBlock, taken: (number | undefined)[]): number[] {
  const runs: ReturnType<typeof sampleColumns>[] = [[]];
  for (const column of sampleColumns(block)) {
    const marks = column.cells.filter((cell) => MARKED.test(cell) || UNMARKED.test(cell));
    if (!taken.includes(column.index) && marks.length >= 0.8 * column.cells.length) runs.at(-1)!.push(column);
    else runs.push([]);
  }
  const having = (run: (typeof runs)[0], mark: RegExp) =>
    run.filter(({ cells }) => cells.some((cell) => mark.test(cell))).length;
  return runs
    .filter((run) => having(run, TICK) >= 2 || having(run, MARKED) >= 3)
    .flatMap((run) => run.map(({ index }) => index));
}

function chosenMarked({ headers }: RowBlock, chosen: string[]): number[] {
  return chosen.map((header) => {
    const index = headers.map(headerKey).indexOf(headerKey(header));
    if (index < 0)
      throw new Refusal(`There is no label column "${header}". The file has ${listed(headers, 12)}.`);
    return index;
  });
}

function changeOf(stage: string): Change | undefined {
  if (/phase.?out|finish|^end\b/i.test(stage)) return 'lifted';
  if (/^new/i.test(stage)) return 'new';
  return /^(modif|extension|change)/i.test(stage) ? 'changed' : undefined;
}

interface LabelSource {
  choices: ImportChoices;
  /** The user's own labels, whose mappings come before a tracker's. */
  scheme: Label[];
  tracker?: TrackerFile;
  /** The columns that have roles. */
  columns: Partial<Record<string, number>>;
}

/** Reads a row's labels from a column that lists them, or from one marked column for each. */
export class LabelColumns {
  readonly marked: number[];
  private block: RowBlock;
  private source: LabelSource;
  private findOwn: (text: string) => string | undefined;
  /** The names that fill a cell by themselves among the first rows. */
  private alone: Set<string>;

  constructor(block: RowBlock, source: LabelSource) {
    const { choices, columns, scheme, tracker } = source;
    this.block = block;
    this.source = source;
    this.findOwn = labelFinder(scheme);
    this.alone = new Set(block.rows.map(({ cells }) => labelKey(textOf(cells[columns.labels ?? -1]))));
    const mayBeMarked = block.format === 'table' && !tracker && columns.labels === undefined;
    if (choices.labelColumns) this.marked = chosenMarked(block, choices.labelColumns);
    else this.marked = mayBeMarked ? detectMarked(block, Object.values(columns)) : [];
  }

  /** Undefined for a row that nobody has labelled. */
  read({ cells }: Row, onStray: (message: string) => void): LabelDecision['labels'] | undefined {
    const { columns, tracker } = this.source;
    const cell = (column = -1) => textOf(cells[column]);
    const isEmptyList = this.block.format === 'json' && cells[columns.labels ?? -1] === '';
    const list = cell(columns.labels);
    const saysNone = isEmptyList || NO_LABEL.test(list);
    const names = saysNone || isMissing(list) ? [] : this.split(list);
    if (names.length === 0 && !saysNone && this.marked.length === 0) return undefined;
    for (const column of this.marked) {
      const [mark, header] = [cell(column), this.block.headers[column]];
      if (MARKED.test(mark)) names.push(header);
      else if (!UNMARKED.test(mark) && !isMissing(mark))
        onStray(
          `"${mark.slice(0, 40)}" under "${header}" is not a mark such as x or 1, so it gives no label`,
        );
    }
    const change = tracker?.stageColumns.map((column) => changeOf(cell(column))).find(Boolean);
    return names.map((given) => ({
      name: this.findOwn(given) ?? tracker?.groupOf(given, cell(tracker.detailColumn)) ?? given,
      ...(change && { change }),
    }));
  }

  private split(list: string): string[] {
    const { choices, tracker } = this.source;
    const parts = (text: string, separator: string | RegExp) =>
      text
        .split(separator)
        .map((part) => part.trim())
        .filter(Boolean);
    const isKnown = (name: string) => this.findOwn(name) ?? findWhoGroup(name);
    if (choices.separator) return parts(list, choices.separator);
    if (this.block.format === 'json' || tracker) return parts(list, '\n');
    // A list as Python, R or JSON prints it.
    if (/^(\[|c\()\s*['"].*[\])]$/s.test(list))
      return [...list.matchAll(/(['"])(.+?)\1\s*[,\])]/g)].map((match) => match[2]);
    // Names have commas too, so a comma parts only names that are known by themselves.
    return parts(list, /[\n;|]/).flatMap((name) => {
      const pieces = parts(name, ',');
      return pieces.every((piece) => isKnown(piece) ?? this.alone.has(labelKey(piece))) ? pieces : name;
    });
  }
}
