import type { Cell } from '../tables/table.ts';
import { isMissing, plainText } from './text.ts';

export type DecimalMark = 'point' | 'comma';

/** Whole digits, or groups of three after one kind of mark; Indian lakhs group by two. With an exponent there are no groups. */
const PATTERNS: Record<DecimalMark, RegExp> = {
  point:
    /^(?!.*,.*e)([-+]?(?:\d*|[1-9]\d{0,2}(?:[, '’٬]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}))(?:[.٫](\d*))?(e[-+]?\d+)?$/,
  comma: /^(?!.*\..*e)([-+]?(?:\d*|[1-9]\d{0,2}(?:[. '’٬]\d{3})+))(?:[,٫](\d+))?(e[-+]?\d+)?$/,
};

/** No count comes near this; beyond it, sums lose whole units. */
const LARGEST = 1e15;

/** The cell's number; NaN if it says that the value is missing; undefined if it cannot be read. */
export function parseNumber(cell: Cell, mark: DecimalMark): number | undefined {
  const value = typeof cell === 'number' || /^\d+$/.test(cell) ? Number(cell) : parseText(cell, mark);
  return value !== undefined && Math.abs(value) > LARGEST ? undefined : value;
}

function parseText(cell: string, mark: DecimalMark): number | undefined {
  const text = plainText(cell);
  if (/^(nil|zero|cero|neant)$/.test(text)) return 0;
  const [, whole = '', fraction = '', exponent = ''] = PATTERNS[mark].exec(text) ?? [];
  if (/\d/.test(whole + fraction)) return Number(`${whole.replace(/[^-\d]/g, '')}.${fraction}0${exponent}`);
  return isMissing(cell) ? NaN : undefined;
}

export function isNumber(cell: Cell): boolean {
  return Number.isFinite(parseNumber(cell, 'point') ?? parseNumber(cell, 'comma'));
}

/** This many different whole numbers, and no plain fraction, show that a column holds counts. */
const WHOLE_NUMBERS_ENOUGH = 10;

export interface MarkEvidence {
  /** How many cells can be read with that decimal mark only. */
  point: number;
  comma: number;
  /** Cells such as 1,234, which the two marks read differently. */
  ambiguous: string[];
  /** How many cells are bare digits. */
  whole: number;
}

export function markEvidence(cells: readonly Cell[]): MarkEvidence {
  const evidence: MarkEvidence = { point: 0, comma: 0, ambiguous: [], whole: 0 };
  for (const cell of cells) {
    if (typeof cell === 'number' || !/[.,]/.test(cell)) {
      if (/^\d+$/.test(String(cell))) evidence.whole++;
      continue;
    }
    const [point, comma] = [parseNumber(cell, 'point'), parseNumber(cell, 'comma')];
    if (Object.is(point, comma)) continue;
    if (comma === undefined) evidence.point++;
    else if (point === undefined) evidence.comma++;
    else evidence.ambiguous.push(cell);
  }
  return evidence;
}

/**
 * A column's decimal mark, or undefined if it must be asked. People are counted in whole numbers,
 * so in a column of people 1,234 and 1.234 hold a thousands mark unless the table's other numbers say otherwise.
 */
export function settleMark(
  own: MarkEvidence,
  countsPeople: boolean,
  ofTable: () => DecimalMark | undefined,
): DecimalMark | undefined {
  const shown = own.comma > own.point ? 'comma' : 'point';
  if (own.ambiguous.length === 0) return shown;
  const asThousands = own.ambiguous[0].includes(',') ? 'point' : 'comma';
  if (own[shown] > 0) {
    // One mistyped 1,23 must not turn every 1,234 into a fraction.
    return countsPeople && shown !== asThousands && own[shown] <= own.ambiguous.length ? undefined : shown;
  }
  const elsewhere = ofTable();
  if (!countsPeople && own.whole < WHOLE_NUMBERS_ENOUGH) return elsewhere;
  if (elsewhere) return elsewhere === asThousands ? elsewhere : undefined;
  return asThousands === 'point' || own.whole > 0 ? asThousands : undefined;
}
