// Times the state-space and cointegration members beside statsmodels. Usage: node bench/index-dynamics.ts
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { COINTEGRATION } from '../src/methods/index/families/cointegration.ts';
import { STATE_SPACE } from '../src/methods/index/families/state-space.ts';
import type { Member } from '../src/methods/index/member.ts';
import { seededRandom } from '../src/methods/numerics/random.ts';
import { mean, median, sum } from '../src/methods/numerics/summaries.ts';
import { simulatePanel } from '../tests/methods/index/dynamics-panel.ts';

const REPEATS = 50;
const { panel } = simulatePanel(312, 6, 0.98);

function timeMember(member: Member): number {
  const runs = Array.from({ length: 5 }, () => {
    const start = process.cpuUsage();
    for (let run = 0; run < REPEATS; run++) member.latent(member.fit(panel, seededRandom(1)), panel);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / REPEATS;
  });
  return median(runs);
}

function timePeers(python: string): Record<string, number> {
  const input = JSON.stringify(panel.map((signal) => [...signal]));
  const script = join(import.meta.dirname, 'peers', 'index-dynamics.py');
  return JSON.parse(execFileSync(python, [script], { input, encoding: 'utf8', stdio: 'pipe' }));
}

const peers = process.env.PYTHON ? timePeers(process.env.PYTHON) : undefined;
if (!peers) console.log('statsmodels is skipped: set PYTHON to an interpreter that has it.');
console.log('CPU time on 312 simulated periods of 6 signals; target twice as fast as statsmodels');
for (const members of [STATE_SPACE, COINTEGRATION]) {
  const { family } = members[0];
  const times = members.map(timeMember);
  const all = sum(times.map((time, index) => time * members[index].transformations.length));
  let line = `${family.padEnd(15)}${mean(times).toFixed(2)} ms a fit, ${all.toFixed(1)} ms for all`;
  if (peers) {
    const ratio = peers[family] / mean(times);
    line += `  statsmodels ${peers[family].toFixed(2)} ms a fit, ${ratio.toFixed(1)} times as long: ${ratio >= 2 ? 'met' : 'MISSED'}`;
  }
  console.log(line);
}
