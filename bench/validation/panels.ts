import { join } from 'node:path';
import type { Comparison } from '../../src/domain/score.ts';
import { mean } from '../../src/methods/numerics/summaries.ts';
import { epidesk } from '../timing.ts';
import { printTable, type Validation } from './section.ts';

/** `peer` is the recorded relative WIS of pooled quantile trees in XGBoost, at the same origins. */
export const PANELS = [
  { name: 'flu-us', from: '2023-10-14', to: '2026-05-23', every: 4, peer: 0.61 },
  { name: 'cholera-yemen', from: '2017-10-01', to: '2019-11-24', every: 4, peer: 0.983 },
  { name: 'covid-italy', from: '2020-05-03', to: '2020-11-29', every: 2, peer: 1.176 },
  { name: 'dengue-nicaragua', from: '2018-01-07', to: '2022-10-02', every: 8, peer: 0.803 },
];
const MODELS = ['auto', 'pooled', 'momentum', 'trend'];

export type Panel = (typeof PANELS)[number];

export const panelFile = (data: string, { name }: Panel) => join(data, 'panels', `${name}.csv`);

export function importPanel({ data, scratch }: Validation, panel: Panel): string {
  const project = join(scratch, `${panel.name}.epidesk`);
  epidesk('import', project, panelFile(data, panel), '--as', 'counts', '--counts', 'new');
  return project;
}

function backtest(validation: Validation, panel: Panel) {
  const { name, from, to, every, peer } = panel;
  const project = importPanel(validation, panel);
  const start = performance.now();
  const period = ['--from', from, '--to', to, '--every', String(every)];
  const { overall }: Comparison = JSON.parse(
    epidesk('backtest', project, '--models', MODELS.join(), ...period, '--json'),
  );
  const seconds = (performance.now() - start) / 1000;
  const scores = MODELS.map((model) => overall.find((row) => row.model === model)!);
  return {
    name,
    auto: scores[0],
    relative: [...scores.map(({ relativeWis }) => relativeWis!), peer],
    peer,
    seconds,
  };
}

export function validatePanels(validation: Validation): boolean {
  const results = PANELS.map((panel) => backtest(validation, panel));
  const means = results[0].relative.map((_, column) =>
    Math.exp(mean(results.map(({ relative }) => Math.log(relative[column])))),
  );
  const fixed = (values: number[]) => values.map((value) => value.toFixed(3));
  printTable(
    'Four weekly panels (development data): WIS relative to flat, horizons 1 to 4',
    ['Panel', ...MODELS, 'XGBoost (recorded)', 'auto 50%', 'auto 95%', 'Seconds'],
    [
      ...results.map(({ name, relative, auto, seconds }) => [
        name,
        ...fixed([...relative, auto.coverage50, auto.coverage95]),
        seconds.toFixed(1),
      ]),
      ['Geometric mean', ...fixed(means), '', '', ''],
    ],
  );
  return (
    means[0] <= 0.74 &&
    results.every(
      ({ auto, peer }) =>
        auto.relativeWis! <= Math.min(0.95, peer) && auto.coverage95 >= 0.9 && auto.coverage95 <= 0.99,
    )
  );
}
