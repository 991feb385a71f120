// Times the boosted trees beside XGBoost on simulated tables. Usage: node bench/trees.ts [TASK...]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { QUANTILE_LEVELS } from '../src/domain/forecast.ts';
import { randomNormal, seededRandom, type Random } from '../src/methods/numerics/random.ts';
import { binFeatures, fitQuantileTrees, fitTrees, predictTrees } from '../src/methods/trees/index.ts';

interface Task {
  rows: number;
  columns: number;
  /** One table's test error varies by a few per cent with the least change to a tree, so several are averaged. */
  tables: number;
  /** The fastest of this many fits of each table is timed. */
  repeats: number;
  settings: { rounds: number; depth: number; rate: number };
  levels?: readonly number[];
}

const mean = { settings: { rounds: 100, depth: 6, rate: 0.3 } };
const quantiles = { settings: { rounds: 100, depth: 5, rate: 0.1 }, levels: QUANTILE_LEVELS, repeats: 1 };
const tasks: Record<string, Task> = {
  narrow: { rows: 2500, columns: 40, tables: 8, repeats: 2, ...mean },
  middling: { rows: 2500, columns: 400, tables: 8, repeats: 1, ...mean },
  wide: { rows: 2500, columns: 10_000, tables: 1, repeats: 1, ...mean },
  'quantiles-small': { rows: 2500, columns: 15, tables: 2, ...quantiles },
  'quantiles-large': { rows: 50_000, columns: 15, tables: 1, ...quantiles },
};
const testRows = 5000;

/** Friedman's first function of five columns, with noise whose spread depends on a sixth. The rest are noise. */
function simulate(rows: number, columns: number, random: Random) {
  const values = new Float32Array(rows * columns).map(random);
  const target = Float32Array.from({ length: rows }, (_, row) => {
    const [a, b, c, d, e, spread] = [0, 1, 2, 3, 4, 5].map((column) => values[column * rows + row]);
    const signal = 10 * Math.sin(Math.PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e;
    return signal + (0.5 + 3 * spread) * randomNormal(random);
  });
  return { values, rows, columns, target };
}
type Table = ReturnType<typeof simulate>;

/** Root mean squared error, or mean pinball loss. */
function testError({ levels }: Task, { target }: Table, predicted: Float32Array | Float64Array): number {
  const outputs = levels?.length ?? 1;
  let total = 0;
  predicted.forEach((value, at) => {
    const error = target[Math.floor(at / outputs)] - value;
    total += error * (levels ? levels[at % outputs] - Number(error < 0) : error);
  });
  return levels ? total / predicted.length : Math.sqrt(total / predicted.length);
}

function runOurs(task: Task, training: Table, test: Table) {
  const runs = Array.from({ length: task.repeats }, () => {
    const start = process.cpuUsage();
    const binned = binFeatures(training);
    const options = { random: seededRandom(1) };
    const model = task.levels
      ? fitQuantileTrees(binned, training.target, task.levels, task.settings, options)
      : fitTrees(binned, training.target, task.settings, options);
    const { user, system } = process.cpuUsage(start);
    return { model, seconds: (user + system) / 1e6 };
  });
  const seconds = Math.min(...runs.map((run) => run.seconds));
  return { seconds, error: testError(task, test, predictTrees(runs[0].model, test)) };
}

function runPeer(python: string, task: Task, training: Table, test: Table) {
  const folder = mkdtempSync(join(tmpdir(), 'epidesk-trees-'));
  try {
    const files = {
      'task.json': JSON.stringify(task),
      training: training.values,
      target: training.target,
      test: test.values,
    };
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
    const script = join(import.meta.dirname, 'peers', 'trees.py');
    const seconds = Number(execFileSync(python, [script, folder], { encoding: 'utf8' }));
    const predicted = new Float32Array(new Uint8Array(readFileSync(join(folder, 'predicted'))).buffer);
    return { seconds, error: testError(task, test, predicted) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const python = process.env.PYTHON;
if (!python) console.log('XGBoost is skipped: set PYTHON to an interpreter that has it.');
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(tasks)) {
  const task = tasks[name];
  if (!task) throw new Error(`No task is called ${name}. Choose from ${Object.keys(tasks).join(', ')}.`);
  const [ours, peer] = [
    { seconds: 0, error: 0 },
    { seconds: 0, error: 0 },
  ];
  const add = (average: typeof ours, run: typeof ours) => {
    average.seconds += run.seconds / task.tables;
    average.error += run.error / task.tables;
  };
  for (let table = 0; table < task.tables; table++) {
    const random = seededRandom(table, name);
    const training = simulate(task.rows, task.columns, random);
    const test = simulate(testRows, task.columns, random);
    add(ours, runOurs(task, training, test));
    if (python) add(peer, runPeer(python, task, training, test));
  }
  const describe = ({ seconds, error }: typeof ours) =>
    `${seconds.toFixed(3)} CPU s, ${task.levels ? 'pinball loss' : 'RMSE'} ${error.toFixed(4)}`;
  console.log(`${name} (${task.rows} × ${task.columns})\n  EpiDesk  ${describe(ours)}`);
  if (python)
    console.log(
      `  XGBoost  ${describe(peer)}\n  ${(peer.seconds / ours.seconds).toFixed(1)} times as fast, ` +
        `with ${(ours.error / peer.error).toFixed(3)} times the error`,
    );
}
