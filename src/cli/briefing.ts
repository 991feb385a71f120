import type { Command } from 'commander';
import { SHOWN_PLACES, type Briefing } from '../domain/briefing.ts';
import { counted, formatNumber, listed } from '../domain/words.ts';
import { print, tell } from './output.ts';
import { withProject } from './workspace.ts';

function briefingText({ findings, places, latestUnit, missing }: Briefing, all: boolean): string {
  if (findings.length === 0)
    return 'There is nothing to tell yet. Import counts, or train topics on the news.\n';
  const shown = all ? places : places.slice(0, SHOWN_PLACES);
  const lines = [
    'What changed',
    ...findings.map(({ title, text, stale }) => `  ${title}${stale ? ' (out of date)' : ''}: ${text}`),
    '',
    'Where to look first',
    ...shown.flatMap(({ name, latest, reasons }, rank) => [
      `  ${rank + 1}. ${name}${latest === null ? '' : `, ${latestUnit}: ${formatNumber(latest)}`}`,
      ...reasons.map(({ text }) => `     - ${text}`),
    ]),
  ];
  if (places.length === 0) lines.push('  No place stands out in the results so far.');
  if (shown.length < places.length)
    lines.push(`  --all lists ${counted(places.length - shown.length, 'more place')}.`);
  if (missing.length > 0)
    lines.push(
      '',
      `--compute makes the ${listed(missing.map(({ method }) => method))} from the newest data.`,
    );
  return `${lines.join('\n')}\n`;
}

export function addBriefingCommand(program: Command): void {
  program
    .command('briefing')
    .description('say what changed, and where to look first')
    .argument('<project>', 'the project file')
    .option('--signal <name>', 'the signal to speak of (default: cases, or else the first)')
    .option('--compute', 'first make the results that are missing or out of date')
    .option('--all', `list every place that has a reason, not only the first ${SHOWN_PLACES}`)
    .option('--json', 'print JSON, with every place')
    .action(
      (project: string, options: { signal?: string; compute?: boolean; all?: boolean; json?: boolean }) => {
        const { signal, compute = false, all = false, json } = options;
        return withProject(
          project,
          async (workspace) => {
            if (compute) (await workspace.call('briefing.complete', { signal })).refusals.forEach(tell);
            const briefing = await workspace.call('briefing.view', { signal });
            print(json ? `${JSON.stringify(briefing, null, 2)}\n` : briefingText(briefing, all));
          },
          { readOnly: !compute },
        );
      },
    );
}
