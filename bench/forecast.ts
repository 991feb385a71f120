// Backtests `auto` beside quantile trees in XGBoost, on one core each. PANEL names one panel to run alone.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Dataset } from '../src/domain/dataset.ts';
import { parseIsoDay } from '../src/domain/day.ts';
import {
  DEFAULT_SEED,
  QUANTILE_LEVELS,
  type Forecast,
  type ForecastSettings,
} from '../src/domain/forecast.ts';
import { readProject } from '../src/main/store/read/connection.ts';
import { readDataset } from '../src/main/store/read/dataset.ts';
import { compareForecasts } from '../src/methods/forecast/compare.ts';
import { computeForecasts } from '../src/methods/forecast/stages.ts';
import type { Bench } from './timing.ts';
import { importPanel, panelFile, PANELS, type Panel } from './validation/panels.ts';

interface Timed {
  seconds: number;
  forecasts: Forecast[];
}

const SETTINGS: ForecastSettings = { signal: 'cases', step: 'week', horizons: 4, seed: DEFAULT_SEED };

function runOurs(dataset: Dataset, { from, to, every }: Panel): Timed {
  const wanted = [];
  for (let origin = parseIsoDay(from)!; origin <= parseIsoDay(to)!; origin += 7 * every)
    wanted.push({ model: 'auto', origin }, { model: 'flat', origin });
  const start = process.cpuUsage();
  const forecasts = computeForecasts(dataset, SETTINGS, wanted);
  const { user, system } = process.cpuUsage(start);
  return { seconds: (user + system) / 1e6, forecasts };
}

function runPeer(python: string, file: string, dataset: Dataset, { from, to, every }: Panel): Timed {
  const script = join(import.meta.dirname, 'peers', 'forecast.py');
  const words = [script, file, from, to, String(every), QUANTILE_LEVELS.join()];
  const printed: { seconds: number; forecasts: { origin: string; quantiles: Record<string, number[]> }[] } =
    JSON.parse(execFileSync(python, words, { encoding: 'utf8', maxBuffer: Infinity }));
  const forecasts = printed.forecasts.map(({ origin, quantiles }) => {
    const places = dataset.places.filter(({ name }) => name in quantiles);
    return {
      model: 'xgboost',
      origin: parseIsoDay(origin)!,
      horizons: SETTINGS.horizons,
      placeIds: Int32Array.from(places, ({ id }) => id),
      quantiles: Float64Array.from(places.flatMap(({ name }) => quantiles[name])),
      notes: [],
    };
  });
  return { seconds: printed.seconds, forecasts };
}

export function benchPanels({ data, scratch }: Bench): void {
  if (!data) return console.log('The panels are skipped: name the data folder.');
  const { PYTHON: python, PANEL: only } = process.env;
  if (!python) console.log('XGBoost is skipped: set PYTHON to an interpreter that has it.');
  for (const panel of PANELS.filter(({ name }) => !only || name === only)) {
    const dataset = readProject(importPanel({ data, scratch }, panel), (database) => readDataset(database));
    const runs: Record<string, Timed> = { auto: runOurs(dataset, panel) };
    if (python) runs.xgboost = runPeer(python, panelFile(data, panel), dataset, panel);
    const forecasts = Object.values(runs).flatMap((run) => run.forecasts);
    const { overall } = compareForecasts(dataset, SETTINGS, forecasts);
    console.log(panel.name);
    for (const [name, { seconds }] of Object.entries(runs)) {
      const { relativeWis, coverage95 } = overall.find(({ model }) => model === name)!;
      console.log(
        `  ${name.padEnd(9)}${seconds.toFixed(1)} CPU s, relative WIS ${relativeWis!.toFixed(3)}, ` +
          `95% coverage ${coverage95.toFixed(3)}`,
      );
    }
  }
}
