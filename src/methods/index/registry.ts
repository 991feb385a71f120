import { COINTEGRATION } from './families/cointegration.ts';
import { FACTOR } from './families/factor.ts';
import { ICA } from './families/ica.ts';
import { PCA } from './families/pca.ts';
import { SPARSE_FILTERING } from './families/sparse-filtering.ts';
import { STATE_SPACE } from './families/state-space.ts';
import type { Member } from './member.ts';

export const MEMBERS: readonly Member[] = [
  ...PCA,
  ...FACTOR,
  ...ICA,
  ...SPARSE_FILTERING,
  ...STATE_SPACE,
  ...COINTEGRATION,
];
