import { textTable } from '../../src/cli/output.ts';

/** What every section of the validation is given. */
export interface Validation {
  /** The folder of real data. */
  data: string;
  /** A folder that is removed afterwards. */
  scratch: string;
}

export function printTable(title: string, headers: string[], rows: string[][]): void {
  process.stdout.write(`${title}\n\n${textTable({ headers, rows })}\n`);
}
