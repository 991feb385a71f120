import type { Sample } from './sample.ts';

/** tsfresh's name, then a plain phrase in which `{}` stands for the series. */
export type Feature = readonly [name: string, phrase: string];

/** Features that share their work. `fill` writes one value for each, from `out[at]` on. */
export interface Calculator {
  features: readonly Feature[];
  fill(sample: Sample, out: Float64Array, at: number): void;
}

export function single(name: string, phrase: string, value: (sample: Sample) => number): Calculator {
  return {
    features: [[name, phrase]],
    fill(sample, out, at) {
      out[at] = value(sample);
    },
  };
}

/** One formula at several settings. */
export function family<Setting>(
  settings: readonly Setting[],
  feature: (setting: Setting) => Feature,
  value: (sample: Sample, setting: Setting) => number,
): Calculator {
  return {
    features: settings.map(feature),
    fill(sample, out, at) {
      for (let index = 0; index < settings.length; index++) out[at + index] = value(sample, settings[index]);
    },
  };
}

/** The whole numbers from `first` to `last`. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** Python writes a whole float with one decimal, and the names keep that. */
export function decimal(value: number): string {
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
