import type { Command } from 'commander';
import { REPORT_SECTIONS, type ReportSection } from '../domain/report.ts';
import { parseList, withOutputOptions, type OutputOptions } from './options.ts';
import { print, tell } from './output.ts';
import { withProject } from './workspace.ts';

export interface ReportOptions extends OutputOptions {
  sections?: ReportSection[];
  comment?: Partial<Record<ReportSection, string>>;
}

/** A comment may itself hold "=", so only a section's name counts as a prefix. */
function addComment(text: string, comments: ReportOptions['comment']): ReportOptions['comment'] {
  const section = REPORT_SECTIONS.find((name) => text.startsWith(`${name}=`));
  return { ...comments, [section ?? 'findings']: section ? text.slice(section.length + 1) : text };
}

export function withReportOptions(command: Command): Command {
  return command
    .option(
      '--sections <names>',
      `all, or some of ${REPORT_SECTIONS.join(',')} (default: as last time)`,
      (text) => (text === 'all' ? REPORT_SECTIONS : parseList(text)),
    )
    .option(
      '--comment <text>',
      'a comment on the findings, or SECTION=TEXT; the project keeps it until "" removes it',
      addComment,
    );
}

export function addReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('write the situation report as one HTML page, after making what is missing or out of date')
    .argument('<project>', 'the project file');
  withReportOptions(withOutputOptions(command)).action(
    (project: string, { out, replace, sections, comment }: ReportOptions) =>
      withProject(project, async (workspace) => {
        const input = { path: out, replace, sections, comments: comment };
        const { text, refusals } = await workspace.call('report.write', input);
        print(text);
        for (const refusal of refusals) tell(refusal);
      }),
  );
}
