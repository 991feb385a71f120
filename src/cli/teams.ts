import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { Refusal } from '../domain/refusal.ts';
import {
  BATCH_DEFAULTS,
  describeHandOut,
  describeMerge,
  describeTopicName,
  formatAgreement,
} from '../domain/teams.ts';
import { counted } from '../domain/words.ts';
import { parseList, parseWholeNumber } from './options.ts';
import { plainText, print, tell, textTable } from './output.ts';
import { withProject, withWorkspace } from './workspace.ts';

const ON = ['--on <name>', 'which collection (default: the only one)'] as const;

interface BatchOptions {
  on?: string;
  for?: string[];
  size?: number;
  overlap?: number;
  out: string;
  replace?: boolean;
}

export function addTeamCommands(program: Command): void {
  program
    .command('batch')
    .description('save a batch of articles for each annotator or, without --for, the labels to send back')
    .argument('<project>', 'the project file')
    .option(...ON)
    .option('--for <names>', 'the annotators, with commas between', parseList)
    .option('--size <count>', `articles for each (default: ${BATCH_DEFAULTS.size})`, parseWholeNumber)
    .option(
      '--overlap <percent>',
      `the share that everyone gets (default: ${BATCH_DEFAULTS.overlap})`,
      parseWholeNumber,
    )
    .requiredOption('--out <path>', 'the folder for the batches, or the file to send back')
    .option('--replace', 'replace the file to send back, if it is already there')
    .action(
      (
        project: string,
        { on: collection, for: annotators, out: path, size, overlap, replace }: BatchOptions,
      ) =>
        withProject(project, async (workspace) => {
          if (annotators) {
            const batch = await workspace.call('teams.handOut', {
              collection,
              annotators,
              path,
              size,
              overlap,
            });
            tell(describeHandOut(batch));
            print(`${batch.files.join('\n')}\n`);
          } else {
            if ((size ?? overlap) !== undefined)
              throw new Refusal('Name the annotators with --for, such as --for A,B.');
            const saved = await workspace.call('teams.sendBack', { collection, path, replace });
            tell(
              `Saved ${counted(saved.decisions, 'decision')} and ${counted(saved.topicNames, 'topic name')}.`,
            );
          }
        }),
    );

  program
    .command('merge')
    .description('open a batch, or merge the files that annotators sent back')
    .argument('<project>', 'the project file, which is created if there is none')
    .argument('<files...>', 'the .epibatch files')
    .option('--on <name>', 'which collection (default: the one that the files name)')
    .action((project: string, files: string[], { on: collection }: { on?: string }) =>
      withWorkspace(async (workspace) => {
        const create = existsSync(project) ? undefined : project;
        if (!create) await workspace.call('project.open', { path: project });
        tell(describeMerge(await workspace.call('teams.merge', { files, collection, create })));
      }),
    );

  program
    .command('agreement')
    .description('show how well annotators agree, label by label, and what is left to settle')
    .argument('<project>', 'the project file')
    .option(...ON)
    .option('--json', 'print everything as JSON, with the disagreements')
    .action((project: string, { on: collection, json }: { on?: string; json?: boolean }) =>
      withProject(
        project,
        async (workspace) => {
          const agreement = await workspace.call('teams.agreement', { collection });
          if (json) return print(`${JSON.stringify(agreement, null, 2)}\n`);
          const lines = [agreement.finding];
          if (agreement.shared > 0) {
            const rows = agreement.labels.map(({ name, used, disputed, alpha, kappa, verdict }) => [
              name,
              String(used),
              String(disputed),
              formatAgreement(alpha),
              formatAgreement(kappa),
              verdict,
            ]);
            lines.push(
              textTable({ headers: ['Label', 'Articles', 'Disputed', 'Alpha', 'Kappa', 'Verdict'], rows }),
              `${counted(agreement.unsettled, 'disagreement')} to settle.`,
            );
          }
          for (const { modelId, topic, names } of agreement.topicConflicts) {
            const rivals = names.map((name) => `"${describeTopicName(name)}"`);
            lines.push(
              `Topic ${topic} of model ${modelId} has rival names: ${rivals.join(', ')}. The last is in use until you choose, with: epidesk topics PROJECT --model ${modelId} --settle ${topic}=ANNOTATOR`,
            );
          }
          print(plainText(`${lines.join('\n')}\n`));
        },
        { readOnly: true },
      ),
    );
}
