// Runs operations on a project and prints a line for each that is confirmed. It may be told to die at an SQL statement.
import { writeSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { Workspace } from '../../src/main/operations/index.ts';

const { project, steps, dieAt } = JSON.parse(process.argv[2]);
const say = (line: object) => writeSync(1, `${JSON.stringify(line)}\n`);
const workspace = new Workspace();
await workspace.call('project.open', { path: project });

const statement = Object.getPrototypeOf(new Sqlite(':memory:').prepare('SELECT 1'));
const { run } = statement;
const start = performance.now();
let statements = 0;
statement.run = function (...values) {
  if (statements++ === 0) say({ started: true });
  if (statements === dieAt) process.kill(process.pid, 'SIGKILL');
  return run.apply(this, values);
};

for (const [name, input] of steps) {
  try {
    await workspace.call(name, input);
    say({ confirmed: name, statements, milliseconds: performance.now() - start });
  } catch (error) {
    say({ failed: error.name, message: error.message });
  }
}
// Waits to be killed, so that the project is never closed in good order.
say({ idle: true });
process.stdin.resume();
