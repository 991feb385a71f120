import { join } from 'node:path';
import type { LabelComparison } from '../../src/domain/label-comparison.ts';
import { epidesk } from '../timing.ts';
import { printTable, type Validation } from './section.ts';

const TARGETS = [
  { name: 'gphin', weighted: 0.75, macro: 0.635 },
  { name: 'acaps', weighted: 0.771, macro: 0.752 },
];
const MOST_SECONDS = 10;

/** The paper's table 1, from each training file to its test file, through the command line. */
export function validateClassifiers({ data, scratch }: Validation): boolean {
  const met = TARGETS.map(({ name, weighted, macro }) => {
    const project = join(scratch, `${name}.epidesk`);
    for (const side of ['train', 'test'])
      epidesk(
        'import',
        project,
        join(data, `labelled/${name}-${side}.jsonl.gz`),
        '--as',
        'documents',
        '--name',
        side,
      );
    const classify = (...options: string[]) =>
      epidesk('classify', project, '--train', 'train', '--on', 'test', ...options);
    const { models }: LabelComparison = JSON.parse(classify('--compare', '--json'));
    const start = performance.now();
    classify();
    const seconds = (performance.now() - start) / 1000;
    printTable(
      `Table 1: document labels of ${name.toUpperCase()}, with the standard deviation over seeds`,
      ['Model', 'Weighted AUPRC', 'Macro AUPRC'],
      [
        ...models.map((model) => [
          model.title,
          `${model.weightedAuprc.toFixed(3)} (${model.weightedSpread.toFixed(3)})`,
          `${model.macroAuprc.toFixed(3)} (${model.macroSpread.toFixed(3)})`,
        ]),
        ['Target for the default', String(weighted), String(macro)],
      ],
    );
    console.log(
      `The default trained and classified in ${seconds.toFixed(1)} s (target: at most ${MOST_SECONDS}).\n`,
    );
    const [best] = models;
    return (
      best.name === 'default' &&
      best.weightedAuprc >= weighted &&
      best.macroAuprc >= macro &&
      seconds <= MOST_SECONDS
    );
  });
  return met.every(Boolean);
}
