import { Refusal } from '../../domain/refusal.ts';
import type { Family, IndexResult } from '../../domain/synthetic-index.ts';
import { seededRandom } from '../numerics/random.ts';
import type { Panel, Transformation } from './member.ts';
import { correlation, weightedSum } from './moments.ts';
import { MEMBERS } from './registry.ts';
import { consensusOf, fitTransformation, type Transformed } from './transformations.ts';
import { trustIn } from './trust.ts';

/** Below this correlation with the signals' median, a member has found something else, and its sign is a guess. */
const LEAST_AGREEMENT = 0.5;

export interface Ensemble {
  /** Of each member that was fitted. Empty if none was, and the signals' plain mean stands in. */
  families: Family[];
  failures: IndexResult['failures'];
  /** By signal, from 1 down. */
  trust: number[];
  /** Each member's estimate for an area, in levels that rise with the signals. */
  levelsOf(panel: Panel): Float64Array[];
}

/** Fits every member, on each of its transformations, to the whole area. */
export function fitEnsemble(levels: Panel, seed: number): Ensemble {
  const consensus = consensusOf(levels);
  const trust = trustIn(levels);
  const transformations = new Map(
    [...new Set(MEMBERS.flatMap((member) => member.transformations))].map((name) => [
      name,
      fitTransformation(name, levels, trust),
    ]),
  );
  const failures: Ensemble['failures'] = [];
  const fits: { family: Family; on: Transformation; levelsOf(area: Transformed): Float64Array }[] = [];
  // A lone signal shares nothing with another: it is its own index.
  for (const member of levels.length > 1 ? MEMBERS : []) {
    for (const on of member.transformations) {
      const { training, fitReturn } = transformations.get(on)!;
      try {
        const fitted = member.fit(training.panel, seededRandom(seed, member.name, on));
        const latent = member.latent(fitted, training.panel);
        const toLevels = fitReturn(latent);
        if (!(correlation(toLevels(latent, training), consensus) >= LEAST_AGREEMENT))
          throw new Refusal('Its estimate does not follow what the signals share.');
        fits.push({
          family: member.family,
          on,
          levelsOf: (area) => toLevels(member.latent(fitted, area.panel), area),
        });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        failures.push({ member: `${member.name}, on ${on}`, reason: error.message });
      }
    }
  }
  return {
    families: fits.map(({ family }) => family),
    failures,
    trust,
    levelsOf(panel) {
      const equally = panel.map(() => 1 / panel.length);
      if (fits.length === 0) return [weightedSum(panel, equally)];
      const areas = new Map([...transformations].map(([name, { apply }]) => [name, apply(panel)]));
      return fits.map((fit) => fit.levelsOf(areas.get(fit.on)!));
    },
  };
}
