import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { condaRuntimePath, installCondaRuntime } from '../../src/cli/launch/conda-runtime.ts';
import { checkSystemLibraries, obtainRuntime } from '../../src/cli/launch/runtime.ts';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
afterEach(() => vi.unstubAllEnvs());

function epidesk(words: string[], env = {}) {
  return spawnSync(process.execPath, ['bin/epidesk.js', ...words], {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
}

test('an older Node hands over its words, and gets back the output and the exit code', () => {
  const older = scratch(
    'older.mjs',
    `Object.defineProperty(process.versions, 'node', { value: '20.0.0' }); delete process.env.NODE_OPTIONS;`,
  );
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(older)}` };
  expect(epidesk(['--help'], env)).toMatchObject({ status: 0, stdout: expect.stringContaining('forecast') });
  expect(epidesk(['open', 'no "such" file'], env)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('There is no project at no "such" file.'),
  });
});

test('a mistyped command is not taken for a project', () => {
  expect(epidesk(['forcast']).stderr).toContain('Did you mean forecast?');
});

test('a folder that is said to hold Electron, and does not, is named', () => {
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', scratch('nothing'));
  expect(obtainRuntime).toThrow(`${scratch('nothing')}, which holds no Electron`);
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  function standIn(program: string, script: string) {
    const path = scratch(program, `#!/bin/sh\n${script}\n`);
    chmodSync(path, 0o755);
    vi.stubEnv('PATH', `${dirname(path)}${delimiter}${process.env.PATH}`);
  }

  test('with no display, the command alone says so', () => {
    expect(epidesk([], { DISPLAY: '', WAYLAND_DISPLAY: '' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('There is no display'),
    });
  });

  test('missing system libraries are named', () => {
    standIn('ldd', `echo 'libc.so.6 => /lib/libc.so.6'; echo 'libnss3.so => not found'`);
    expect(() => checkSystemLibraries('electron')).toThrow(/not installed: libnss3\.so\. .*apt-get install/);
  });

  test('a runtime from conda-forge appears whole or not at all', () => {
    vi.stubEnv('XDG_CACHE_HOME', scratch('cache'));
    const unpack = `[ $1 = search ] && echo '{"result": {"pkgs": [{"url": "package"}]}}' && exit
      mkdir -p "$5/usr/pgadmin4/bin/resources/app"; echo runtime > "$5/usr/pgadmin4/bin/pgadmin4"`;
    standIn('micromamba', `${unpack}; echo 'No space left on device' >&2; exit 1`);
    expect(installCondaRuntime).toThrow('No space left on device');
    expect(existsSync(dirname(condaRuntimePath()))).toBe(false);

    standIn('micromamba', unpack);
    installCondaRuntime();
    expect(readFileSync(condaRuntimePath(), 'utf8')).toBe('runtime\n');
    expect(readdirSync(scratch('cache/epidesk'))).toEqual(['electron-41.1.0']);
  });
});
