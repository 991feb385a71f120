import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Label } from '../domain/labels.ts';
import { Refusal } from '../domain/refusal.ts';
import { csvText } from '../formats/exports/csv.ts';
import { refuseUnreadable, readTable } from '../formats/tables/read.ts';
import { cellAt, headerKey } from '../formats/tables/table.ts';

export function csv({ labels }: { labels: Label[] }): string {
  const rows = labels.map(({ name, definition, mappings }) => [name, definition, mappings.join('; ')]);
  return csvText([['name', 'definition', 'mappings'], ...rows]);
}

async function readJson(path: string): Promise<unknown[]> {
  const text = new TextDecoder().decode(await readFile(path).catch(refuseUnreadable(path)));
  try {
    return [JSON.parse(text)].flat();
  } catch {
    throw new Refusal(`${basename(path)} is not JSON. Give a list of labels, each with a name.`);
  }
}

async function readRows(path: string): Promise<unknown[]> {
  const { columns, rowNumbers } = await readTable([path]);
  const [name, definition, mappings] = [
    /^(name|label)s?$/,
    /^(definition|description)s?$/,
    /^mappings?$/,
  ].map((pattern) => columns.find(({ header }) => pattern.test(headerKey(header))));
  if (!name)
    throw new Refusal(
      `${basename(path)} has no column "name". A scheme has the columns name, definition and mappings.`,
    );
  return Array.from(rowNumbers, (_, row) => {
    const text = (column?: typeof name) => (column ? String(cellAt(column, row)) : '');
    return {
      name: text(name),
      definition: text(definition),
      mappings: text(mappings)
        .split(/[\n;|]/)
        .filter((mapping) => mapping.trim() !== ''),
    };
  });
}

/** A scheme from JSON, or from a table with a row for each label, without any other fields. The operation checks it. */
export async function read({ path }: { path: string }): Promise<unknown[]> {
  const labels = await (/\.json$/i.test(path) ? readJson(path) : readRows(path));
  return labels.map((label, index) => {
    const { name, definition, mappings } = Object(label);
    if (name) return { name, definition, mappings };
    throw new Refusal(`${basename(path)}: label ${index + 1} has no name. Give it one, or remove it.`);
  });
}
