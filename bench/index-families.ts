// Times four families of the Synthetic Index beside scikit-learn and SciPy. Usage: PYTHON=... node bench/index-families.ts
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { FAMILY_TITLES } from '../src/domain/synthetic-index.ts';
import { FACTOR } from '../src/methods/index/families/factor.ts';
import { ICA } from '../src/methods/index/families/ica.ts';
import { PCA } from '../src/methods/index/families/pca.ts';
import { SPARSE_FILTERING } from '../src/methods/index/families/sparse-filtering.ts';
import type { Member } from '../src/methods/index/member.ts';
import { seededRandom } from '../src/methods/numerics/random.ts';
import { median } from '../src/methods/numerics/summaries.ts';
import { simulatedSignals } from './simulated-signals.ts';

const { panel } = simulatedSignals(6, 312, 1);

/** Ten runs at a time, since one is too short for the CPU clock. */
function milliseconds(members: Member[]): number {
  const before = process.cpuUsage();
  for (let run = 0; run < 10; run++)
    for (const member of members) member.latent(member.fit(panel, seededRandom(run)), panel);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 10_000;
}

function timePeers(python: string): Record<string, number> {
  const input = JSON.stringify(panel.map((series) => [...series]));
  const env = { ...process.env, OMP_NUM_THREADS: '1' };
  const script = join(import.meta.dirname, 'peers', 'index.py');
  return JSON.parse(execFileSync(python, [script], { input, env, encoding: 'utf8' })) as Record<
    string,
    number
  >;
}

const python = process.env.PYTHON;
if (!python) console.log('The peers are skipped: set PYTHON to an interpreter that has scikit-learn.');
const peers = python ? timePeers(python) : undefined;
console.log('Every member once on 312 periods of 6 simulated signals. CPU time, median of five.');
for (const members of [PCA, FACTOR, ICA, SPARSE_FILTERING]) {
  const { family } = members[0];
  const ours = median(Array.from({ length: 5 }, () => milliseconds(members)));
  const beside = peers
    ? `  Python ${peers[family].toFixed(1)} ms, ${(peers[family] / ours).toFixed(1)} times as long`
    : '';
  console.log(`${FAMILY_TITLES[family].padEnd(26)}${ours.toFixed(2)} ms${beside}`);
}
