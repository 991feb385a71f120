import { FAMILY_TITLES } from '../../src/domain/synthetic-index.ts';
import { SCENARIOS, scoreScenario } from '../../tests/support/epidemics.ts';
import { printTable } from './section.ts';

const SEEDS = [101, 102, 103];
const LEAST_CORRELATION = 0.95;

export function validateSimulatedIndex(): boolean {
  const columns = ['index', ...Object.keys(FAMILY_TITLES)];
  const lowest = Object.values(SCENARIOS).map((faults) => {
    const scores = SEEDS.map((seed) => scoreScenario(faults, seed));
    // A family that gives no estimate scores zero.
    return columns.map((column) => Math.min(...scores.map((score) => score[column] ?? 0)));
  });
  const worst = columns.map((_, column) => Math.min(...lowest.map((row) => row[column])));
  const names = [...Object.keys(SCENARIOS), 'Worst case'];
  printTable(
    `Simulated epidemics: correlation with the truth, lowest of ${SEEDS.length} seeds`,
    ['Scenario', 'Index', ...Object.values(FAMILY_TITLES)],
    [...lowest, worst].map((row, at) => [names[at], ...row.map((value) => value.toFixed(3))]),
  );
  const [index, ...families] = worst;
  return index >= LEAST_CORRELATION && index > Math.max(...families);
}
