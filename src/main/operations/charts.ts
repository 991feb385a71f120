import * as z from 'zod';
import { csvText } from '../../formats/exports/csv.ts';
import { writeOutputs } from '../../formats/output-file.ts';
import { exportPath, operation, replace } from './operation.ts';

const table = {
  headers: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.nan(), z.null()]))),
};

export const chartOperations = {
  'chart.saveImage': operation(
    { path: exportPath, replace, bytes: z.instanceof(Uint8Array) },
    ({ bytes, ...file }) => writeOutputs([{ ...file, content: bytes }]),
  ),

  'text.save': operation({ path: exportPath, replace, text: z.string() }, ({ text, ...file }) =>
    writeOutputs([{ ...file, content: text }]),
  ),

  'table.text': operation(table, ({ headers, rows }) => csvText([headers, ...rows])),

  'table.save': operation(
    {
      path: exportPath,
      replace,
      ...table,
    },
    (input, { jobs }) => jobs.pool.run('exports.table', input),
  ),
};
