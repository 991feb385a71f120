import { join } from 'node:path';
import type { LabelComparison } from '../../src/domain/label-comparison.ts';
import { epidesk } from '../timing.ts';
import { printTable, type Validation } from './section.ts';

const FORWARD = ['--split', 'forward', '--split-at', '2020-05-10'];

const modelOf = ({ models }: LabelComparison, wanted: string) => models.find(({ name }) => name === wanted);
const scoreOf = (comparison: LabelComparison, name = 'default') => modelOf(comparison, name)!.weightedAuprc;

function printScores(title: string, columns: Record<string, LabelComparison>, names: RegExp): void {
  const comparisons = Object.values(columns);
  const shown = new Set(
    comparisons.flatMap(({ models }) => models.map(({ name }) => name)).filter((name) => names.test(name)),
  );
  const rows = [...shown].map((name) => [
    name,
    ...comparisons.map((comparison) => {
      const model = modelOf(comparison, name);
      return model ? `${model.weightedAuprc.toFixed(3)} / ${model.macroAuprc.toFixed(3)}` : '';
    }),
  ]);
  printTable(`${title} (weighted / macro AUPRC)`, ['Model', ...Object.keys(columns)], rows);
}

/** The paper's tables 2 and 3 on its 42 countries and 38 weeks, through the command line. */
export function validateInterventions({ data, scratch }: Validation): boolean {
  const project = join(scratch, 'interventions.epidesk');
  const acaps = ['train', 'test'].map((part) => join(data, `labelled/acaps-${part}.jsonl.gz`));
  epidesk('import', project, ...acaps, '--as', 'documents', '--name', 'acaps');
  epidesk('import', project, join(data, 'news/europe.jsonl.gz'), '--as', 'documents', '--name', 'europe');
  epidesk('import', project, join(data, 'interventions/who-measures.csv'), '--as', 'interventions');
  const weeks = ['--from', '2019-11-10', '--to', '2020-08-01'];
  const compareAll = (...options: string[]): LabelComparison =>
    JSON.parse(epidesk('interventions', project, ...weeks, '--scoring', 'paper', '--json', ...options));
  const compare = (...options: string[]) =>
    compareAll('--countries', join(data, 'interventions/42-countries.csv'), ...options);

  const transfer = {
    Random: compare('--on', 'acaps', '--train', 'acaps', '--split', 'random'),
    Forward: compare('--on', 'acaps', '--train', 'acaps', ...FORWARD),
  };
  printScores('Table 2: from each week’s topics, on ACAPS’s text', transfer, /eta|omega/);
  printScores('Table 3: from averaged documents, on ACAPS’s text', transfer, /documents/);
  const random = compare('--on', 'acaps', '--split', 'random');
  const forward = compare('--on', 'acaps', ...FORWARD);
  const europe = compare('--on', 'europe', ...FORWARD);
  printScores(
    'Without labelled documents',
    {
      'ACAPS, random (target .67)': random,
      'ACAPS, forward (target .60)': forward,
      'Europe, forward (target: above no-text)': europe,
      'Europe, forward, its nine countries': compareAll('--on', 'europe', ...FORWARD),
    },
    /default|no-text|next-week/,
  );
  return scoreOf(random) >= 0.67 && scoreOf(forward) >= 0.6 && scoreOf(europe) > scoreOf(europe, 'no-text');
}
