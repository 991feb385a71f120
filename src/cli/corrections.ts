import { InvalidArgumentError, type Command } from 'commander';
import { formatDay, type Day } from '../domain/day.ts';
import { Refusal } from '../domain/refusal.ts';
import { REPAIR_TITLES } from '../domain/signal.ts';
import type { Workspace } from '../main/operations/index.ts';
import { namedPlace } from './neighbours.ts';
import { parseDay, parseWholeNumber } from './options.ts';
import { print, tell } from './output.ts';
import { withProject } from './workspace.ts';

interface CorrectOptions {
  signal?: string;
  location?: string;
  date?: Day;
  value?: number | 'unknown';
  note?: string;
  undo?: number;
}

/** 1.234 is a thousand times more in some countries, but the command line always takes a decimal point. */
function parseValue(text: string): number | 'unknown' {
  if (text === 'unknown') return text;
  if (/^-?\d{1,15}(\.\d+)?$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Give a number without thousands marks, such as 1250, or the word unknown.');
}

const summaryOf = async (workspace: Workspace) => (await workspace.call('project.summary', {}))!;

async function placeNames(workspace: Workspace): Promise<Map<number, string>> {
  return new Map((await summaryOf(workspace)).places.map(({ id, name }) => [id, name]));
}

function printRows(headers: string[], rows: (string | number)[][]): void {
  const lines = [headers, ...rows].map((row) =>
    row.map((cell) => String(cell).replaceAll(/\s+/g, ' ')).join('\t'),
  );
  print(`${lines.join('\n')}\n`);
}

async function repairs(workspace: Workspace, signal: string | undefined, on: string[], off: string[]) {
  const overview = () => workspace.call('series.overview', { signal });
  let shown = await overview();
  const keys = new Set(shown.repairs.map(({ key }) => key));
  for (const key of [...on, ...off]) {
    if (!keys.has(key))
      throw new Refusal(
        `${shown.signal.name} has no repair "${key}". Leave out --on and --off to see the keys.`,
      );
  }
  for (const key of [...on, ...off])
    await workspace.call('repairs.switch', { signal: shown.signal.name, key, applied: !off.includes(key) });
  if (on.length + off.length > 0) shown = await overview();
  const names = await placeNames(workspace);
  printRows(
    ['key', 'location', 'date', 'repair', 'state', 'description'],
    shown.repairs.map(({ key, placeId, day, kind, applied, description }) => [
      key,
      names.get(placeId)!,
      formatDay(day),
      REPAIR_TITLES[kind],
      applied ? 'on' : 'off',
      description,
    ]),
  );
}

async function correct(workspace: Workspace, { signal, undo, ...change }: CorrectOptions) {
  const { location, date: day, value, note } = change;
  if (Object.keys(change).length > 0) {
    if (location === undefined || day === undefined || value === undefined || undo !== undefined)
      throw new Refusal('Give --location, --date and --value to correct a value, or --undo by itself.');
    const place = namedPlace((await summaryOf(workspace)).places, location);
    if (!place) throw new Refusal(`The project has no place named "${location}". Check its spelling.`);
    const corrected = value === 'unknown' ? null : value;
    await workspace.call('corrections.add', { signal, placeId: place.id, day, value: corrected, note });
  }
  if (undo !== undefined) await workspace.call('corrections.withdraw', { id: undo });
  const names = await placeNames(workspace);
  printRows(
    ['id', 'location', 'date', 'reported', 'corrected', 'note', 'made_at', 'state'],
    (await workspace.call('corrections.list', { signal })).map((row) => [
      row.id,
      names.get(row.placeId)!,
      formatDay(row.day),
      row.given,
      row.value ?? 'unknown',
      row.note,
      row.madeAt,
      row.state,
    ]),
  );
}

async function imports(workspace: Workspace, undo?: number) {
  if (undo !== undefined) tell(await workspace.call('import.undo', { id: undo }));
  printRows(
    ['id', 'imported_at', 'kind', 'name', 'summary'],
    (await summaryOf(workspace)).imports.map((row) => [
      row.id,
      row.importedAt,
      row.kind,
      row.name,
      row.summary,
    ]),
  );
}

export function addCorrectionCommands(program: Command): void {
  const collect = (key: string, keys: string[] = []) => [...keys, key];
  const command = (name: string, description: string) =>
    program.command(name).description(description).argument('<project>', 'the project file');

  command('repairs', "list a signal's repairs, or switch them")
    .option('--signal <name>', 'which signal (default: cases)')
    .option('--on <key>', 'switch a repair on', collect)
    .option('--off <key>', 'switch a repair off', collect)
    .action(
      (project: string, { signal, on = [], off = [] }: { signal?: string; on?: string[]; off?: string[] }) =>
        withProject(project, (workspace) => repairs(workspace, signal, on, off), {
          readOnly: on.length + off.length === 0,
        }),
    );

  command('correct', 'correct one reported value by hand, and list the corrections')
    .option('--signal <name>', 'which signal (default: cases)')
    .option('--location <name>', 'the place that reported it')
    .option('--date <date>', 'the last day of the report', parseDay)
    .option('--value <number>', 'what the report should have said, or "unknown"', parseValue)
    .option('--note <text>', 'why')
    .option('--undo <id>', 'withdraw a correction', parseWholeNumber)
    .action((project: string, options: CorrectOptions) =>
      withProject(project, (workspace) => correct(workspace, options), {
        readOnly: options.value === undefined && options.undo === undefined,
      }),
    );

  command('imports', 'list the imports, or undo one')
    .option('--undo <id>', 'take an import out of the project', parseWholeNumber)
    .action((project: string, { undo }: { undo?: number }) =>
      withProject(project, (workspace) => imports(workspace, undo), { readOnly: undo === undefined }),
    );
}
