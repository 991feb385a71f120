import type { Command } from 'commander';
import { Refusal } from '../domain/refusal.ts';
import { plainText, print } from './output.ts';
import { withProject } from './workspace.ts';

export function addResumeCommand(program: Command): void {
  program
    .command('resume')
    .description('finish the jobs that a power cut or a closed window cut short')
    .argument('<project>', 'the project file')
    .option('--yes', 'agree that the jobs read the files that they name')
    .option('--discard', 'forget the jobs instead')
    .action((project: string, { yes, discard }: { yes?: boolean; discard?: boolean }) =>
      withProject(project, async (workspace) => {
        const jobs = await workspace.call('jobs.unfinished', {});
        if (jobs.length === 0) print('No job is unfinished.\n');
        const left: string[] = [];
        for (const { id, title, files } of jobs) {
          try {
            if (discard) await workspace.call('jobs.discard', { id });
            else if (files.length === 0 || yes) await workspace.call('jobs.resume', { id, readFiles: yes });
            else {
              const names = files.map((file) => `  ${plainText(file)}\n`).join('');
              throw new Refusal(`It reads:\n${names}Add --yes to read them, or --discard to forget the job.`);
            }
            print(`${title}: ${discard ? 'discarded' : 'finished'}.\n`);
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
            left.push(`${title} was not resumed. ${error.message}`);
          }
        }
        if (left.length > 0) throw new Refusal(left.join('\n'));
      }),
    );
}
