import type { ModelDescription } from '../../domain/forecast.ts';
import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import { calm } from '../calm/index.ts';
import { auto } from './auto.ts';
import { flat } from './flat.ts';
import type { Forecaster } from './forecaster.ts';
import { momentum } from './momentum.ts';
import { pooled } from './pooled.ts';
import { trend } from './trend.ts';

export const FORECASTERS: readonly Forecaster[] = [auto, calm, pooled, momentum, trend, flat];

export function describeModels(): ModelDescription[] {
  return FORECASTERS.map(({ name, title, description }) => ({ name, title, description }));
}

export function forecasterNamed(name: string): Forecaster {
  const forecaster = FORECASTERS.find((candidate) => candidate.name === name);
  if (forecaster) return forecaster;
  const names = FORECASTERS.map((candidate) => candidate.name);
  throw new Refusal(`There is no model named "${name}". The models are ${listed(names, Infinity)}.`);
}
