import type { ImportChoices } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { filesVersion, readTable } from '../../formats/tables/read.ts';
import type { Table } from '../../formats/tables/table.ts';

const KEPT_MILLISECONDS = 300_000;

/** The wizard inspects the same files after every choice, so the last table read is kept for a while. */
let kept: { key: string; table: Table } | undefined;
const expiry = setTimeout(() => (kept = undefined), KEPT_MILLISECONDS).unref();

export async function tableOf(
  { files, choices: { sheet, encoding } }: { files: string[]; choices: ImportChoices },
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
