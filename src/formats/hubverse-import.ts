import { basename } from 'node:path';
import type { Day } from '../domain/day.ts';
import { QUANTILE_LEVELS } from '../domain/forecast.ts';
import { Refusal } from '../domain/refusal.ts';
import { listed } from '../domain/words.ts';
import { readTable } from './tables/read.ts';
import { cellAt, describeRow, type Cell, type Column } from './tables/table.ts';
import { markEvidence, parseNumber, settleMark } from './values/numbers.ts';
import { parsePeriod } from './values/periods.ts';
import { headerWords } from './values/text.ts';

/** The quantiles that one model gave for one target, location and period. NaN is a level that it lacks. */
export interface HubPrediction {
  model: string;
  target: string;
  location: string;
  reference: Day;
  end: Day;
  quantiles: Float64Array;
  rows: number;
}

/** Counts rows that are not used, by the reason. */
export type Skip = (reason: string, rows: number) => void;

/** A hub's name for each column, then those that other hubs use. */
const HEADERS = {
  reference: ['reference_date', 'origin_date', 'forecast_date'],
  target: ['target'],
  location: ['location'],
  end: ['target_end_date'],
  type: ['output_type', 'type'],
  level: ['output_type_id', 'quantile'],
  value: ['value'],
};

const textOf = (cell: Cell) => String(cell).normalize('NFKC').trim();

/** Each distinct cell is parsed once. */
function parsed<Value>(column: Column, parse: (cell: Cell) => Value): (row: number) => Value {
  const values = column.cells.map(parse);
  return (row) => values[column.codes[row]];
}

/** A date that reads both day first and month first is not read. */
function unmistakableDay(cell: Cell): Day | undefined {
  const [one, other] = (['dmy', 'mdy'] as const).map(
    (dates) => parsePeriod(cell, { dates, weeks: 'iso' })?.lastDay,
  );
  return (one ?? other) === (other ?? one) ? (one ?? other) : undefined;
}

/** Reads the quantile forecasts of a hubverse file, whose name gives the model unless a model_id column does. */
export async function readHubFile(path: string, skip: Skip): Promise<HubPrediction[]> {
  const table = await readTable([path]);
  const find = (names: string[]) =>
    table.columns.find(({ header }) => names.includes(headerWords(header).replaceAll(' ', '_')));
  const missing = Object.values(HEADERS).flatMap((names) => (find(names) ? [] : names[0]));
  if (missing.length > 0) {
    throw new Refusal(
      `${basename(path)} is not a hubverse forecast: it lacks ${listed(missing, 7)}. Choose files from a hub's model-output folder.`,
    );
  }
  const column = (name: keyof typeof HEADERS) => find(HEADERS[name])!;
  const modelColumn = find(['model_id']);
  const fileModel = basename(path).replace(/^\d{4}-\d\d-\d\d-|(\.[a-z]+)+$/gi, '');
  const modelAt = modelColumn ? parsed(modelColumn, textOf) : () => fileModel;
  const targetAt = parsed(column('target'), (cell) => textOf(cell).replace(/^\d+ (\w+) ahead /, '$1 '));
  // An export guards names that look like formulas with an apostrophe.
  const locationAt = parsed(column('location'), (cell) => textOf(cell).replace(/^'(?=[-=+@])/, ''));
  const typeAt = parsed(column('type'), (cell) => textOf(cell).toLowerCase());
  const [referenceAt, endAt] = [column('reference'), column('end')].map((dates) =>
    parsed(dates, unmistakableDay),
  );
  const isUndatedAt = parsed(column('end'), (cell) => /^(na)?$/i.test(textOf(cell)));
  // Levels are fractions, so they show the file's decimal mark.
  const mark = settleMark(markEvidence(column('level').cells), false, () => undefined) ?? 'point';
  const valueAt = parsed(column('value'), (cell) => parseNumber(cell, mark));
  const levelAt = parsed(column('level'), (cell) => {
    const given = parseNumber(cell, mark) ?? NaN;
    return QUANTILE_LEVELS.findIndex((level) => Math.abs(level - given) < 1e-6);
  });

  const predictions = new Map<string, HubPrediction>();
  for (let row = 0; row < table.rowNumbers.length; row++) {
    const [target, level] = [targetAt(row), levelAt(row)];
    if (typeAt(row) !== 'quantile') skip(`output type “${typeAt(row)}”`, 1);
    else if (isUndatedAt(row)) skip(`target “${target}”`, 1);
    else if (level < 0) skip('a level outside the usual 23', 1);
    else {
      const refuse = (name: keyof typeof HEADERS, cause: string): never => {
        throw new Refusal(`${describeRow(table, row)}: “${cellAt(column(name), row)}” ${cause}`);
      };
      if (table.overlong.has(row))
        refuse('value', 'is followed by more cells than the header has. Mend the row.');
      const NOT_A_DATE = 'is not a date that reads one way only. Write dates as in 2025-01-11.';
      const reference = referenceAt(row) ?? refuse('reference', NOT_A_DATE);
      const end = endAt(row) ?? refuse('end', NOT_A_DATE);
      const value = valueAt(row) ?? refuse('value', 'is not a number. Mend or remove the row.');
      const [model, location] = [modelAt(row), locationAt(row)];
      const key = [model, target, location, reference, end].join('\0');
      if (!predictions.has(key)) {
        const quantiles = new Float64Array(QUANTILE_LEVELS.length).fill(NaN);
        predictions.set(key, { model, target, location, reference, end, quantiles, rows: 0 });
      }
      const prediction = predictions.get(key)!;
      const earlier = prediction.quantiles[level];
      if (!Number.isNaN(earlier) && earlier !== value)
        refuse(
          'value',
          'is a second value for one forecast. If the file splits by age or scenario, keep one group.',
        );
      prediction.quantiles[level] = value;
      prediction.rows++;
    }
  }
  return [...predictions.values()];
}
