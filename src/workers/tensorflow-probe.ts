import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

/** The folder of tfjs-node, which is an optional package. */
export function nativePackage(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('@tensorflow/tfjs-node/package.json'));
  } catch {
    return undefined;
  }
}

export const bindingPath = (folder: string) => join(folder, 'lib', 'napi-v8', 'tfjs_binding.node');

/** Uses the binding alone, which loads far sooner than the package, to multiply two matrices. */
const PROBE = `
const binding = require(process.argv[1]);
const ones = binding.createTensor([64, 64], binding.TF_FLOAT, new Float32Array(64 * 64).fill(1));
const type = { name: 'T', type: binding.TF_ATTR_TYPE, value: binding.TF_FLOAT };
const [product] = binding.executeOp('MatMul', [type], [ones, ones], 1);
if (binding.tensorDataSync(product.id)[0] !== 64) throw new Error('it gave a wrong product');`;

const OLD_PROCESSOR =
  'This processor lacks instructions, such as AVX, that the native TensorFlow library needs.';
const WORKS = 'works';

async function probe(binding: string): Promise<string> {
  try {
    await promisify(execFile)(process.execPath, ['--input-type=commonjs', '--eval', PROBE, binding], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '' },
      timeout: 60_000,
      windowsHide: true,
    });
    return WORKS;
  } catch (error) {
    const { signal, code, stderr = '' } = error as { signal?: string; code?: number; stderr?: string };
    if (signal === 'SIGILL' || /compiled to use \S+ instructions/.test(stderr)) return OLD_PROCESSOR;
    const cause = /^\w*Error: (.+)/m.exec(stderr)?.[1] ?? `it ended with ${signal ?? code}`;
    return `The native TensorFlow library does not run on this computer (${cause}).`;
  }
}

/**
 * Why the native library cannot be used, if it cannot. Where it cannot run it may abort the process that loads it,
 * so a child process tries first. The verdict is kept beside the binding, for this processor and runtime.
 */
export async function nativeObstacle(folder = nativePackage()): Promise<string | undefined> {
  const binding = folder && bindingPath(folder);
  if (!binding || !existsSync(binding)) return 'The native TensorFlow library is not installed.';
  const circumstances = [process.execPath, process.versions, cpus()[0]?.model, statSync(binding).mtimeMs];
  const digest = createHash('sha256').update(JSON.stringify(circumstances)).digest('hex');
  const record = join(dirname(binding), `verdict-${digest.slice(0, 16)}.txt`);
  let verdict = await readFile(record, 'utf8').catch(() => '');
  if (!verdict) {
    verdict = await probe(binding);
    // Other failures can be mended, so they are tried again. So is everything in a read-only installation.
    if (verdict === WORKS || verdict === OLD_PROCESSOR) await writeFile(record, verdict).catch(() => {});
  }
  return verdict === WORKS ? undefined : verdict;
}
