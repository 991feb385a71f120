import { extname } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Day } from '../domain/day.ts';
import { DEFAULT_MODEL, EXPORT_FORMATS, type DataElement, type ExportFormat } from '../domain/forecast.ts';
import { Refusal } from '../domain/refusal.ts';
import { withNewForecast } from './new-forecast.ts';
import {
  parseDay,
  parsePair,
  withForecastOptions,
  withOutputOptions,
  type ForecastOptions,
  type OutputOptions,
} from './options.ts';
import { print, tell } from './output.ts';
import { withProject } from './workspace.ts';

type Options = ForecastOptions &
  OutputOptions & {
    model?: string;
    asOf?: Day;
    format?: ExportFormat;
    rates?: boolean;
    dataElement?: DataElement[];
  };

const FORMAT_BY_EXTENSION: Record<string, ExportFormat> = {
  '.xlsx': 'excel',
  '.html': 'report',
  '.geojson': 'geojson',
  '.json': 'dhis2',
};

function addDataElement(text: string, earlier: DataElement[] = []): DataElement[] {
  const [level, id] = parsePair(text);
  if (Number.isNaN(Number(level)))
    throw new InvalidArgumentError('Give a quantile and an id, such as 0.5=CHOLERA_MEDIAN.');
  return [...earlier, { level: Number(level), id }];
}

function forecast(
  project: string,
  { out, replace, format: given, rates, dataElement: dataElements, asOf, ...settings }: Options,
): Promise<void> {
  const format = given ?? FORMAT_BY_EXTENSION[extname(out ?? '').toLowerCase()] ?? 'hubverse';
  if (format === 'excel' && !out)
    throw new Refusal('A workbook cannot be printed. Name a file for it with --out.');
  return withProject(project, (workspace) =>
    withNewForecast(workspace, { ...settings, origin: asOf }, async (runId) => {
      print(
        await workspace.call('forecast.export', { runId, format, path: out, replace, rates, dataElements }),
      );
      const view = await workspace.call('forecast.view', { runId });
      for (const message of [view.headline, ...view.forecast.notes]) tell(message);
    }),
  );
}

export function addForecastCommands(program: Command): void {
  const command = program
    .command('forecast')
    .description('forecast every place, as hubverse CSV unless another format is chosen')
    .argument('<project>', 'the project file')
    .option('--model <name>', `one of those that "epidesk models" lists (default: ${DEFAULT_MODEL})`)
    .option('--as-of <date>', 'the last day whose data may be used (default: the latest report)', parseDay);
  withOutputOptions(withForecastOptions(command))
    .addOption(
      new Option('--format <format>', "what to write (default: by --out's ending, or else hubverse)").choices(
        EXPORT_FORMATS,
      ),
    )
    .option('--rates', 'per 10,000 people, in the Excel workbook')
    .option(
      '--data-element <quantile=id>',
      'the DHIS2 data element for a quantile; once for each',
      addDataElement,
    )
    .action(forecast);
}
