import { covarianceOf } from '../../numerics/linear-algebra.ts';
import { clamp } from '../../numerics/summaries.ts';
import type { Member } from '../member.ts';
import { leadingComponent } from './components.ts';
import { EVERY_TRANSFORMATION, projectionMember } from './projection.ts';
import { rollingMember } from './rolling.ts';

/** In standard deviations. A backlog beyond it has no further say in the weights. */
const CLIP = 2;
const shared = { family: 'pca', leastSignals: 1, leastPeriods: 2 } as const;

export const PCA: Member[] = [
  projectionMember({
    ...shared,
    name: 'PCA',
    transformations: EVERY_TRANSFORMATION,
    fit: (panel) => leadingComponent(covarianceOf(panel)),
  }),
  projectionMember({
    ...shared,
    name: 'PCA, extremes clipped',
    transformations: ['levels', 'logs'],
    fit: (panel) =>
      leadingComponent(covarianceOf(panel.map((series) => series.map((value) => clamp(value, -CLIP, CLIP))))),
  }),
  ...[14, 28, 56].map((length) =>
    rollingMember('PCA', 'pca', length, (_, covariance) => leadingComponent(covariance)),
  ),
];
