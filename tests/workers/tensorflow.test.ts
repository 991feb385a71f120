import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { bindingPath, nativeObstacle } from '../../src/workers/tensorflow-probe.ts';
import { loadTensorflow } from '../../src/workers/tensorflow.ts';

const folder = mkdtempSync(join(tmpdir(), 'epidesk-tensorflow-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

const withNative = process.env.CI === 'true' || !(await nativeObstacle());

test.for([
  ['wasm', 'wasm'],
  ['native', 'tensorflow'],
] as const)('the %s back end differentiates', async ([backend, name], { skip }) => {
  skip(backend === 'native' && !withNative, 'The native library cannot be used here.');
  vi.stubEnv('EPIDESK_BACKEND', backend);
  expect((await loadTensorflow()).backend).toBe(backend);
  expect(tf.getBackend()).toBe(name);
  // ∂ Σ(X²) / ∂xᵢⱼ is the sum of row j and column i.
  const gradient = tf.grad((x) => tf.sum(tf.matMul(x, x)))(tf.tensor2d([1, 2, 3, 4], [2, 2]));
  expect([...gradient.dataSync()]).toEqual([7, 11, 9, 13]);
});

test('an unknown back end is refused', async () => {
  vi.stubEnv('EPIDESK_BACKEND', 'gpu');
  await expect(loadTensorflow()).rejects.toThrow('Set it to native or wasm');
});

test('a missing or broken library is named, and is tried again next time', async () => {
  expect(await nativeObstacle(folder)).toMatch('not installed');
  mkdirSync(dirname(bindingPath(folder)), { recursive: true });
  writeFileSync(bindingPath(folder), 'not a library');
  expect(await nativeObstacle(folder)).toMatch(/does not run on this computer \(.*tfjs_binding/);
  expect(readdirSync(dirname(bindingPath(folder)))).toEqual(['tfjs_binding.node']);
});
