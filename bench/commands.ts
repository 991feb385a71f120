import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { outbreakProject, outbreakTable } from './outbreak.ts';
import { epidesk, report, secondsFor, type Bench } from './timing.ts';

const timeCommand = (...words: string[]) => secondsFor(() => epidesk(...words));

export function benchStart(): Promise<void> {
  return report('Command start (--version)', () => timeCommand('--version'));
}

export function benchImport(bench: Bench): Promise<void> {
  const { name, importWords } = outbreakTable(bench);
  return report(`Import into a new project, ${name}`, (run) =>
    timeCommand('import', join(bench.scratch, `import-${run}.epidesk`), ...importWords),
  );
}

export function benchForecast(bench: Bench): Promise<void> {
  const project = outbreakProject(bench, 'forecast');
  const timeForecast = (run: number) => {
    // Each run has a fresh copy, so that none gains from what an earlier one stored.
    const copy = join(bench.scratch, `forecast-${run}.epidesk`);
    copyFileSync(project, copy);
    return timeCommand('forecast', copy, '--horizons', '8');
  };
  return report(`Forecast of 8 weeks, ${outbreakTable(bench).name}`, timeForecast, 3);
}
