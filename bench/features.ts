// Times the window features beside tsfresh on simulated case rates. Usage: node bench/features.ts
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { extractFeatures, FEATURE_NAMES } from '../src/methods/features/index.ts';
import { randomNormal, seededRandom } from '../src/methods/numerics/random.ts';
import { median } from '../src/methods/numerics/summaries.ts';

const LENGTHS = [7, 14, 28, 42, 56];
const WINDOWS = 2000;
const PEER_WINDOWS = 20;
const TARGET_MILLISECONDS = 0.33;

/** A noisy wave with no ties, so that no calculator can stop early. */
function simulate(length: number): Float64Array[] {
  const random = seededRandom(1, length);
  const series = Float64Array.from({ length: WINDOWS + length }, (_, day) =>
    Math.exp(Math.sin(day / 20) + 0.3 * randomNormal(random)),
  );
  return Array.from({ length: WINDOWS }, (_, start) => series.subarray(start, start + length));
}

function timeOurs(windows: Float64Array[]): number {
  const out = new Float64Array(FEATURE_NAMES.length);
  const runs = Array.from({ length: 5 }, () => {
    const start = process.cpuUsage();
    for (const window of windows) extractFeatures(window, out);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / windows.length;
  });
  return median(runs);
}

function timePeer(python: string, windows: Float64Array[]): number {
  const input = JSON.stringify(windows.slice(0, PEER_WINDOWS).map((window) => [...window]));
  const script = join(import.meta.dirname, 'peers', 'features.py');
  return Number(execFileSync(python, [script], { input, encoding: 'utf8', stdio: 'pipe' }));
}

const python = process.env.PYTHON;
if (!python) console.log('tsfresh is skipped: set PYTHON to an interpreter that has it.');
console.log(
  `CPU time for ${FEATURE_NAMES.length} features of a window; target under ${TARGET_MILLISECONDS} ms`,
);
for (const length of LENGTHS) {
  const windows = simulate(length);
  const ours = timeOurs(windows);
  let line = `${String(length).padStart(4)} values  ${ours.toFixed(3)} ms: ${ours < TARGET_MILLISECONDS ? 'met' : 'MISSED'}`;
  if (python) {
    const peer = timePeer(python, windows);
    line += `  tsfresh ${peer.toFixed(1)} ms, ${Math.round(peer / ours)} times as long`;
  }
  console.log(line);
}
