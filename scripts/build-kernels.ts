// Compiles each AssemblyScript kernel `name.as.ts` under src/ to `name.generated.ts`, which exports its bytes.
import { globSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const modified = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

async function compile(source: string): Promise<Uint8Array> {
  // The compiler takes a second to load, so it is left alone when every kernel is up to date.
  const { main } = await import('assemblyscript/asc');
  let bytes: Uint8Array = new Uint8Array();
  const flags = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--outFile', 'kernel.wasm'];
  const { error } = await main([source, '--baseDir', root, ...flags], {
    stderr: process.stderr,
    writeFile: (_name, contents) => void (bytes = contents as Uint8Array),
  });
  if (error) throw error;
  return bytes;
}

const root = join(import.meta.dirname, '..');
for (const source of globSync('src/**/*.as.ts', { cwd: root })) {
  const generated = join(root, source.replace(/\.as\.ts$/, '.generated.ts'));
  if (modified(generated) > Math.max(modified(join(root, source)), modified(import.meta.filename))) continue;
  writeFileSync(generated, `export default new Uint8Array([${await compile(source)}]);\n`);
}
