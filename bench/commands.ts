import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { outbreakProject, outbreakTable } from './outbreak.ts';
import { epidesk, report, type Bench } from './timing.ts';

function timeCommand(...words: string[]): number {
  const start = performance.now();
  epidesk(...words);
  return (performance.now() - start) / 1000;
}

export function benchStart(): void {
  report('Command start (--version)', () => timeCommand('--version'));
}

export function benchImport(bench: Bench): void {
  const { name, importWords } = outbreakTable(bench);
  report(`Import into a new project, ${name}`, (run) =>
    timeCommand('import', join(bench.scratch, `import-${run}.epidesk`), ...importWords),
  );
}

export function benchForecast(bench: Bench): void {
  const project = outbreakProject(bench, 'forecast');
  const timeForecast = (run: number) => {
    // Each run has a fresh copy, so that none gains from what an earlier one stored.
    const copy = join(bench.scratch, `forecast-${run}.epidesk`);
    copyFileSync(project, copy);
    return timeCommand('forecast', copy, '--horizons', '8');
  };
  report(`Forecast of 8 weeks, ${outbreakTable(bench).name}`, timeForecast, 3);
}
