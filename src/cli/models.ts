import type { Command } from 'commander';
import { print } from './output.ts';
import { withWorkspace } from './workspace.ts';

export function addModelsCommand(program: Command): void {
  program
    .command('models')
    .description('list the forecasting models')
    .action(() =>
      withWorkspace(async (workspace) => {
        const models = await workspace.call('forecast.models', {});
        print(
          models
            .map(({ name, title, description }) => `${name.padEnd(10)}${title}. ${description}\n`)
            .join(''),
        );
      }),
    );
}
