export { binFeatures, type BinnedFeatures } from './bins.ts';
export { fitQuantileTrees, fitTrees } from './fit.ts';
export { gainImportance, predictTrees, type Features, type TreeModel } from './model.ts';
export type { FitOptions, TreeSettings } from './settings.ts';
export { shapValues } from './shap.ts';
