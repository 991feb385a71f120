import { createRequire } from 'node:module';
import util from 'node:util';
import type * as Tensorflow from '@tensorflow/tfjs-core';
import { Refusal } from '../domain/refusal.ts';
import { nativeObstacle } from './tensorflow-probe.ts';

export interface LoadedTensorflow {
  backend: 'native' | 'wasm';
  /** Why the native library is not in use, as a sentence. */
  reason?: string;
}

// These packages find their binaries beside themselves, so they stay out of the bundle.
const loadPackage = createRequire(import.meta.url);

function backendOfEnvironment(): LoadedTensorflow['backend'] | undefined {
  const name = process.env.EPIDESK_BACKEND || undefined;
  if (name === undefined || name === 'native' || name === 'wasm') return name;
  throw new Refusal(`EPIDESK_BACKEND is “${name}”. Set it to native or wasm, or unset it.`);
}

/** Returns why the native library cannot be used, if it cannot. */
async function registerNative(): Promise<string | undefined> {
  const obstacle = await nativeObstacle();
  if (obstacle) return obstacle;
  // tfjs-node 4.22 calls two functions that Node 23 removed.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  // Its loader also calls url.parse, about which a user can do nothing.
  process.noDeprecation = true;
  try {
    loadPackage('@tensorflow/tfjs-node');
    return undefined;
  } catch (error) {
    return `The native TensorFlow library did not load (${(error as Error).message.split('\n')[0]}).`;
  }
}

async function select(name: string): Promise<void> {
  // The whole of tfjs shares its engine with tfjs-core, whose Node build lacks the gradients.
  const tensorflow: typeof Tensorflow = loadPackage('@tensorflow/tfjs');
  if (!(await tensorflow.setBackend(name))) throw new Error(`The ${name} back end did not start.`);
}

/** Sets this thread's back end of tfjs-core: the native library where it runs, and WebAssembly elsewhere. */
export async function loadTensorflow(force = backendOfEnvironment()): Promise<LoadedTensorflow> {
  const reason = force === 'wasm' ? 'WebAssembly was asked for.' : await registerNative();
  if (!reason) {
    await select('tensorflow');
    return { backend: 'native' };
  }
  if (force === 'native') {
    throw new Refusal(`${reason} Run “npm run tensorflow”, or unset EPIDESK_BACKEND to use WebAssembly.`);
  }
  loadPackage('@tensorflow/tfjs-backend-wasm');
  await select('wasm');
  return { backend: 'wasm', reason };
}
