import type { KeptComparison, LabelComparison } from '../domain/label-comparison.ts';
import { Refusal } from '../domain/refusal.ts';
import type { Workspace } from '../main/operations/index.ts';
import { tell, textTable } from './output.ts';

export function comparisonText({ verdict, models, notes }: LabelComparison): string {
  const figure = (mean: number, spread: number) => `${mean.toFixed(3)} ± ${spread.toFixed(3)}`;
  const rows = models.map((model) => [
    model.name,
    figure(model.weightedAuprc, model.weightedSpread),
    figure(model.macroAuprc, model.macroSpread),
  ]);
  const table = textTable({ headers: ['Model', 'Weighted AUPRC', 'Macro AUPRC'], rows });
  return [verdict, '', table, ...notes, ''].join('\n');
}

export async function lastComparison(
  workspace: Workspace,
  unit: LabelComparison['unit'],
): Promise<KeptComparison> {
  const kept = await workspace.call('interventions.lastComparison', { unit });
  if (!kept) throw new Refusal('The project has no such comparison yet. Make one first.');
  if (kept.run.stale) tell('The data have changed since this comparison was made.');
  return kept;
}
