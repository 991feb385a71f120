import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractFeatures, FEATURE_NAMES } from '../../src/methods/features/index.ts';
import { printTable, type Validation } from './section.ts';

interface ReferenceWindow {
  name: string;
  input: number[];
  /** NaN is null, and infinities are spelled out. */
  features: Record<string, number | string | null>;
  /** Features that tsfresh itself changes when the input moves in its last digits. */
  rounding_sensitive: string[];
}

const RELATIVE_TOLERANCE = 1e-6;
/** Below this, a value is the rounding error of a true zero. */
const ZERO = 1e-12;

function agrees(ours: number, reference: number): boolean {
  if (!Number.isFinite(reference)) return Object.is(ours, reference);
  return Math.abs(ours - reference) <= Math.max(ZERO, RELATIVE_TOLERANCE * Math.abs(reference));
}

function compare({ input, features, rounding_sensitive }: ReferenceWindow) {
  const ours = new Float64Array(FEATURE_NAMES.length);
  extractFeatures(Float64Array.from(input), ours);
  const reference = (name: string) => Number(features[name] ?? NaN);
  const differing = Object.keys(features).filter((name) => {
    const index = FEATURE_NAMES.indexOf(name);
    return index < 0 || !agrees(ours[index], reference(name));
  });
  const stable = differing.filter((name) => !rounding_sensitive.includes(name));
  const phaseOfZero = (name: string) =>
    name.includes('"angle"') && reference(name.replace('"angle"', '"abs"')) < ZERO;
  const wrong = stable.filter((name) => !phaseOfZero(name));
  const counts = [
    Object.keys(features).length - differing.length,
    differing.length - stable.length,
    stable.length - wrong.length,
    wrong.length,
  ];
  return { counts, wrong };
}

export function validateFeatures({ data }: Validation): boolean {
  const file = join(data, 'reference', 'tsfresh-values.json');
  const { windows } = JSON.parse(readFileSync(file, 'utf8')) as { windows: ReferenceWindow[] };
  const results = windows.map((window) => ({ name: window.name, ...compare(window) }));
  printTable(
    `Window features against tsfresh, to a relative ${RELATIVE_TOLERANCE}`,
    ['Window', 'Agree', 'Unstable in tsfresh', 'Phase of zero', 'Wrong'],
    results.map(({ name, counts }) => [name, ...counts.map(String)]),
  );
  for (const { name, wrong } of results) for (const feature of wrong) console.log(`${name}: ${feature}`);
  return results.every(({ wrong }) => wrong.length === 0);
}
