import type { Command } from 'commander';
import { print } from './output.ts';
import { withProject } from './workspace.ts';

export function addSchemeCommand(program: Command): void {
  program
    .command('scheme')
    .description("print a collection's labels as CSV, or replace them")
    .argument('<project>', 'the project file')
    .option('--on <name>', 'which collection (default: the only one)')
    .option('--set <file>', 'a table or JSON list with name, definition and mappings')
    .action((project: string, { on: collection, set: path }: { on?: string; set?: string }) =>
      withProject(
        project,
        async (workspace) => {
          if (path !== undefined) await workspace.call('labels.importScheme', { collection, path });
          print(await workspace.call('labels.schemeCsv', { collection }));
        },
        { readOnly: path === undefined },
      ),
    );
}
