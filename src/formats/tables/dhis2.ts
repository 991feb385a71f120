import { z } from 'zod';
import type { Cell } from './table.ts';

/** DHIS2 splits a value by category. This header lets an import offer to add the parts up. */
const CATEGORY = 'category (such as age or sex)';

const LONG_HEADERS = ['period', 'place', 'code', 'variable', 'value'];

/** DHIS2 writes numbers as text, always with a decimal point. */
const valueOf = (cell: Cell) => (/^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(String(cell)) ? Number(cell) : cell);

/** If these are the headers of a data value set, those of its long table, and how a row becomes one of its rows. */
export function asDataValueSet(headers: Cell[]): { headers: string[]; convert(row: Cell[]): Cell[] } | null {
  const find = (name: RegExp) => headers.findIndex((header) => name.test(String(header)));
  const needed = [/^period$/i, /^orgunit$/i, /^dataelement$/i, /^value$/i].map(find);
  if (needed.includes(-1)) return null;
  const [period, place, variable, value] = needed;
  const categories = [/^cat(egory)?opt(ion)?combo$/i, /^attr(ibute)?opt(ion)?combo$/i].map(find);
  const deleted = find(/^deleted$/i);
  return {
    headers: [...LONG_HEADERS, CATEGORY],
    convert: (row) => [
      ...[period, place, place, variable].map((column) => String(row[column] ?? '')),
      /^true$/i.test(String(row[deleted])) ? '' : valueOf(row[value] ?? ''),
      categories.map((column) => row[column] ?? '').join(' '),
      ...row.slice(headers.length),
    ],
  };
}

export const analyticsSchema = z.object({
  headers: z.array(
    z.object({ name: z.string(), column: z.string().optional(), meta: z.boolean().optional() }),
  ),
  rows: z.array(z.custom<unknown[]>(Array.isArray)),
  metaData: z
    .object({
      items: z.record(z.string(), z.object({ name: z.string().optional() })).optional(),
      names: z.record(z.string(), z.string()).optional(),
      dimensions: z.record(z.string(), z.array(z.string())).optional(),
    })
    .default({}),
});

/** The header and rows of an analytics response, with names in place of identifiers. */
export function* analyticsRows({
  headers,
  rows,
  metaData: { items, names, dimensions },
}: z.infer<typeof analyticsSchema>): Generator<Cell[]> {
  const nameOf = (id: string) => items?.[id]?.name ?? names?.[id] ?? id;
  const reader = (dimension: string) => {
    const index = headers.findIndex(({ name }) => name === dimension);
    // A dimension used as a filter has no column: the values are sums over its items.
    const filter = dimensions?.[dimension] ?? [];
    const fixed = dimension === 'pe' ? filter.join(' + ') : filter.map(nameOf).join(' + ');
    return (row: unknown[]) => (index < 0 ? fixed : String(row[index] ?? ''));
  };
  const [period, place, variable, value] = ['pe', 'ou', 'dx', 'value'].map(reader);
  const code = headers.some(({ name }) => name === 'ou') ? place : () => dimensions?.ou?.join(' + ') ?? '';
  const others = headers.filter(({ name, meta }) => meta && !['pe', 'ou', 'dx'].includes(name));
  const otherReaders = others.map(({ name }) => reader(name));
  yield [...LONG_HEADERS, ...others.map(({ name, column }) => (name === 'co' ? CATEGORY : (column ?? name)))];
  for (const row of rows) {
    yield [
      period(row),
      nameOf(place(row)),
      code(row),
      nameOf(variable(row)),
      valueOf(value(row)),
      ...otherReaders.map((read) => nameOf(read(row))),
    ];
  }
}

const record = z.custom<Record<string, unknown>>((value) => typeof value === 'object' && value !== null);

const SET_FIELDS = [
  'dataElement',
  'period',
  'orgUnit',
  'categoryOptionCombo',
  'attributeOptionCombo',
  'value',
  'deleted',
];

export const dataValueSetSchema = z.looseObject({ dataValues: z.array(record) });

/** A data value set as DHIS2 writes it in CSV. What all its values share may be stated once, on the set. */
export function* dataValueRows(set: z.infer<typeof dataValueSetSchema>): Generator<Cell[]> {
  yield SET_FIELDS;
  for (const value of set.dataValues) yield SET_FIELDS.map((name) => String(value[name] ?? set[name] ?? ''));
}
