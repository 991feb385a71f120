import { format, parse } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../domain/refusal.ts';
import { describeImport } from './import.ts';
import { withOutputOptions } from './options.ts';
import { print } from './output.ts';
import { withReportOptions, type ReportOptions } from './report.ts';
import { withProject } from './workspace.ts';

function update(project: string, files: string[], options: ReportOptions & { skipBadRows?: boolean }) {
  const { dir, name } = parse(project);
  const { out: path = format({ dir, name, ext: '.html' }), sections, comment, skipBadRows } = options;
  return withProject(project, async (workspace) => {
    // Whatever can be refused without reading the values is, before the first file changes the project.
    const { replace } = await workspace.call('report.checkPath', { path, replace: options.replace });
    const issues = [];
    for (const file of files) {
      const kind = await workspace.call('import.recognise', { path: file });
      if (!kind) {
        throw new Refusal(
          `${file} is not a newer issue of a table in the project, so nothing was imported. Add it with "epidesk import --as KIND".`,
        );
      }
      issues.push({ files: [file], choices: { kind, skipBadRows }, reuse: true });
    }
    await workspace.call('report.choose', { sections });
    for (const issue of issues) describeImport(await workspace.call('import.commit', issue));
    const { refusals } = await workspace.call('report.write', { path, replace, comments: comment });
    print(`Report: ${path}\n`);
    if (refusals.length > 0) throw new Refusal(refusals.join('\n'));
  });
}

export function addUpdateCommand(program: Command): void {
  const command = program
    .command('update')
    .description('import newer issues of tables, refresh every result and rewrite the report')
    .argument('<project>', 'the project file')
    .argument('<files...>', 'each is read with the choices made for its earlier issue')
    .option('--skip-bad-rows', 'import without the rows that cannot be read');
  withReportOptions(withOutputOptions(command, 'the report (default: beside the project, as .html)')).action(
    update,
  );
}
