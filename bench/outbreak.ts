import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { epidesk, type Bench } from './timing.ts';

/** The table that is timed, and the words that import it: Yemen's cholera reports, or else the sample's. */
export function outbreakTable({ data, scratch }: Bench): { name: string; importWords: string[] } {
  if (data) return { name: 'Yemen', importWords: [join(data, 'yemen', 'cholera.csv'), '--as', 'counts'] };
  const [sample, table] = [join(scratch, 'sample.epidesk'), join(scratch, 'sample.csv')];
  if (!existsSync(table)) {
    epidesk('demo', sample);
    epidesk('series', sample, 'cases', '--out', table);
  }
  return {
    name: 'simulated sample',
    importWords: [table, '--as', 'counts', '--column', 'cases=value', '--counts', 'new'],
  };
}

/** A new project that holds that table, and Yemen's populations with Yemen's reports. */
export function outbreakProject(bench: Bench, fileName: string): string {
  const project = join(bench.scratch, `${fileName}.epidesk`);
  epidesk('import', project, ...outbreakTable(bench).importWords);
  if (bench.data)
    epidesk('import', project, join(bench.data, 'yemen', 'population.csv'), '--as', 'population');
  return project;
}
