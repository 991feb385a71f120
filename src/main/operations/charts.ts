import * as z from 'zod';
import { writeOutputs } from '../../formats/output-file.ts';
import { exportPath, operation, replace } from './operation.ts';

export const chartOperations = {
  'chart.saveImage': operation(
    { path: exportPath, replace, bytes: z.instanceof(Uint8Array) },
    ({ bytes, ...file }) => writeOutputs([{ ...file, content: bytes }]),
  ),

  'text.save': operation({ path: exportPath, replace, text: z.string() }, ({ text, ...file }) =>
    writeOutputs([{ ...file, content: text }]),
  ),

  'table.save': operation(
    {
      path: exportPath,
      replace,
      headers: z.array(z.string()),
      rows: z.array(z.array(z.union([z.string(), z.number(), z.nan(), z.null()]))),
    },
    (input, { jobs }) => jobs.pool.run('exports.table', input),
  ),
};
