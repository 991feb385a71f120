/** node bench/large-corpus.ts [DOCUMENTS] [FOLDER] [-- OPTIONS OF epidesk topics]. A folder keeps the files. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeLargeCorpus } from './simulated-corpus.ts';

const words = process.argv.slice(2);
const topicOptions = words.includes('--') ? words.splice(words.indexOf('--')).slice(1) : [];
const documents = Number(words[0] ?? 1_200_000);
if (!Number.isInteger(documents) || documents < 1) throw new Error('Give the number of documents first.');
const folder = words[1] ?? mkdtempSync(join(tmpdir(), 'epidesk-large-'));
const secondsSince = (start: number) => ((performance.now() - start) / 1000).toFixed(1);

/** The command reports its own use of the machine as it ends, which covers its worker threads. */
function timeCommand(...words: string[]): void {
  const record = join(folder, 'usage.json');
  const reporter = `import { writeFileSync } from 'node:fs';
    process.on('exit', () => writeFileSync(${JSON.stringify(record)}, JSON.stringify(process.resourceUsage())));`;
  const preload = `--import=data:text/javascript,${encodeURIComponent(reporter)}`;
  const command = join(import.meta.dirname, '../bin/epidesk.js');
  const start = performance.now();
  const { status, signal } = spawnSync(process.execPath, [preload, command, ...words], { stdio: 'inherit' });
  if (status !== 0) throw new Error(`epidesk ${words[0]} ended with ${signal ?? status}.`);
  const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(record, 'utf8'));
  const cpu = ((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(1);
  console.log(
    `epidesk ${words[0]}: ${secondsSince(start)} s, ${cpu} s of CPU, peak memory ${Math.round(usage.maxRSS / 1024)} MB`,
  );
}

try {
  mkdirSync(folder, { recursive: true });
  const corpus = join(folder, `simulated-${documents}.jsonl.gz`);
  if (!existsSync(corpus)) {
    const start = performance.now();
    await writeLargeCorpus(`${corpus}.partial`, documents);
    renameSync(`${corpus}.partial`, corpus);
    console.log(
      `Wrote ${documents} simulated articles in ${secondsSince(start)} s, ${Math.round(statSync(corpus).size / 2 ** 20)} MB`,
    );
  }
  const project = join(mkdtempSync(join(folder, 'run-')), 'large.epidesk');
  timeCommand('import', project, corpus, '--as', 'documents');
  timeCommand('topics', project, ...topicOptions);
  console.log(`Project: ${Math.round(statSync(project).size / 2 ** 20)} MB`);
} finally {
  if (!words[1]) rmSync(folder, { recursive: true, force: true });
}
