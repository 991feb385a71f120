import type { Progress } from '../../domain/job.ts';
import type { RowBlock } from '../../formats/documents/rows.ts';
import { filesVersion, readTable } from '../../formats/tables/read.ts';
import type { Table, TableOptions } from '../../formats/tables/table.ts';

const KEPT_MILLISECONDS = 300_000;

/** The wizard inspects the same files after every choice, so the last table read is kept for a while. */
let kept: { key: string; table: Table } | undefined;
const expiry = setTimeout(() => (kept = undefined), KEPT_MILLISECONDS).unref();

export async function tableOf(
  { files, choices: { sheet, encoding } }: { files: string[]; choices: TableOptions },
  progress: Progress,
): Promise<Table> {
  const key = JSON.stringify([await filesVersion(files), sheet, encoding]);
  if (kept?.key !== key) {
    kept = undefined;
    kept = {
      key,
      table: await readTable(files, { sheet, encoding }, (fraction) => progress(0.8 * fraction)),
    };
  }
  expiry.refresh();
  return kept.table;
}

/** The first rows of the first file, read as documents are. */
export async function firstBlock(files: string[], options: TableOptions): Promise<RowBlock | undefined> {
  const { rowSources } = await import('../../formats/documents/bytes.ts');
  const { readRows } = await import('../../formats/documents/read.ts');
  const [source] = await rowSources(files.slice(0, 1), options);
  for await (const block of readRows(source)) return block;
  return undefined;
}
