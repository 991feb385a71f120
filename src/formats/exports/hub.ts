import { existsSync, statSync } from 'node:fs';
import { glob } from 'node:fs/promises';
import { join } from 'node:path';
import { formatDay } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { ForecastView } from '../../domain/views.ts';
import { viewWithWholeArea } from '../../domain/whole-area.ts';
import { writeOutputs, type Destination } from '../output-file.ts';
import { csvNumber, csvPrefix, csvText } from './csv.ts';
import { jsonText, signalTitle, type ForecastExport } from './forecast-rows.ts';
import {
  adminConfig,
  MODEL_METADATA_SCHEMA,
  shortened,
  TARGET_DATA_CONFIG,
  tasksConfig,
} from './hub-config.ts';
import { hubverseCsv, hubversePath, hubverseTarget } from './hubverse.ts';

/** The schema's limit on a target's id. */
const LONGEST_TARGET = 30;

function timeSeriesCsv(view: ForecastView, target: string): string {
  const { places, days, values } = viewWithWholeArea(view).observed;
  const prefixes = places.map(({ name }) => csvPrefix([target, name]));
  const blocks = Array.from(days, formatDay).map((date, period) =>
    prefixes
      .map((prefix, place) => {
        const value = values[place * days.length + period];
        return Number.isNaN(value) ? '' : `${date},${prefix}${csvNumber(value)}\n`;
      })
      .join(''),
  );
  return csvText([[...TARGET_DATA_CONFIG.observable_unit, 'observation']]) + blocks.join('');
}

function modelMetadata(source: ForecastExport, modelId: string): string {
  const { model, notes } = source.view.forecast;
  const [team_abbr, model_abbr] = modelId.split('-');
  const methods = [`EpiDesk’s model “${model}”.`, ...notes].join(' ');
  // A JSON string is a quoted YAML scalar, so no text can become YAML syntax.
  return Object.entries({ team_abbr, model_abbr, data_inputs: signalTitle(source), methods })
    .map(([key, text]) => `${key}: ${JSON.stringify(text)}\n`)
    .join('');
}

async function refuseOtherForecasts(folder: string, own: string): Promise<void> {
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new Refusal(`${folder} is a file, and a hub is a folder. Choose a new or empty folder.`);
  for await (const file of glob('model-output/*/*', { cwd: folder })) {
    if (file === own) continue;
    throw new Refusal(
      `${folder} holds other forecasts, which the new tasks.json would not describe. Choose a new or empty folder, or add to that hub with the hubverse CSV format.`,
    );
  }
}

/** A hub with one round, which holds this forecast. */
export async function writeHub({ path, replace }: Destination, source: ForecastExport): Promise<void> {
  const { forecast, observed } = source.view;
  const { step, places } = observed;
  const room = LONGEST_TARGET - hubverseTarget({ ...observed.signal, name: '' }, step).length;
  const signal = { ...observed.signal, name: shortened(observed.signal.name, room) };
  const target = hubverseTarget(signal, step);
  const output = hubversePath(forecast);
  const [, modelId] = output;
  await refuseOtherForecasts(path, join(...output));
  const files = {
    'hub-config/admin.json': jsonText(adminConfig(source)),
    'hub-config/tasks.json': jsonText(tasksConfig(source, target)),
    'hub-config/target-data.json': jsonText(TARGET_DATA_CONFIG),
    'hub-config/model-metadata-schema.json': jsonText(MODEL_METADATA_SCHEMA),
    [`model-metadata/${modelId}.yml`]: modelMetadata(source, modelId),
    [join(...output)]: hubverseCsv(forecast, signal, step, places),
    'target-data/time-series.csv': timeSeriesCsv(source.view, target),
  };
  await writeOutputs(
    Object.entries(files).map(([name, content]) => ({ path: join(path, name), replace, content })),
    { makeFolders: true },
  );
}
