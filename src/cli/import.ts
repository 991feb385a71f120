import { existsSync } from 'node:fs';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { formatDay } from '../domain/day.ts';
import {
  IMPORT_KINDS,
  type ImportChoices,
  type ImportInspection,
  type ImportKind,
} from '../domain/ingest.ts';
import { Refusal } from '../domain/refusal.ts';
import { CADENCES, SIGNAL_KINDS, type SignalKind } from '../domain/signal.ts';
import { counted, formatNumber } from '../domain/words.ts';
import { parseDay, parsePair } from './options.ts';
import { print, tell } from './output.ts';
import { importForecasts } from './record.ts';
import { withWorkspace } from './workspace.ts';

type Kinds = Pick<ImportChoices, 'counts' | 'countsBySignal'>;
type Pairs = Record<string, string>;
type ImportOptions = Omit<ImportChoices, 'kind' | keyof Kinds> & {
  as?: ImportKind | 'forecasts';
  signal?: string;
  target?: string;
  reuse: boolean;
  rejected?: string;
  replace?: boolean;
  column?: Pairs;
  alias?: Pairs;
  labelColumn?: string[];
  counts?: Kinds;
};

const MOST_LINES = 12;

function addPair(text: string, pairs: Pairs = {}): Pairs {
  const [from, to] = parsePair(text);
  return { ...pairs, [from]: to };
}

function addFilter(text: string, filter: ImportChoices['filter'] = {}): ImportChoices['filter'] {
  const [header, values] = parsePair(text);
  const earlier = Object.hasOwn(filter, header) ? filter[header] : [];
  return { ...filter, [header]: [...earlier, ...values.split(',')] };
}

function addKind(text: string, kinds: Kinds = {}): Kinds {
  const at = text.lastIndexOf('=');
  const kind = text.slice(at + 1).trim() as SignalKind;
  if (!SIGNAL_KINDS.includes(kind))
    throw new InvalidArgumentError('Give new, cumulative or level, or SIGNAL=one of those.');
  return at < 0
    ? { ...kinds, counts: kind }
    : { ...kinds, countsBySignal: { ...kinds.countsBySignal, [text.slice(0, at)]: kind } };
}

function tellSome(lines: string[]): void {
  for (const line of lines.slice(0, MOST_LINES)) tell(line);
  if (lines.length > MOST_LINES) tell(`And ${formatNumber(lines.length - MOST_LINES)} more.`);
}

export function describeImport({
  reused,
  differences,
  summary,
  sheet,
  sheets,
  columns,
  rows,
  places,
  problems,
}: ImportInspection): void {
  if (reused) tell(`Read with the choices made for ${reused}. --no-reuse starts afresh.`);
  tellSome(
    (differences?.revisions ?? []).map(
      ({ place, signal, day, before, after }) =>
        `Revised: ${place}, ${signal}, ${formatDay(day)}: ${formatNumber(before)} is now ${formatNumber(after)}.`,
    ),
  );
  if (sheets.length > 1) tell(`Read "${sheet}", one of ${sheets.length}. --sheet chooses another.`);
  const byUse = Map.groupBy(columns, ({ role, signal }) => signal?.name ?? role ?? 'not used');
  const uses = [...byUse].map(
    ([use, [{ header }, ...more]]) =>
      `${use}: "${header}"${more.length > 0 ? ` and ${more.length} more` : ''}`,
  );
  if (uses.length > 0) tell(`Columns: ${uses.join('; ')}.`);
  tellSome(
    places
      .filter(({ outcome }) => outcome !== 'new' && outcome !== 'known')
      .map(
        ({ name, place, reason }) =>
          `${name} ${place === null ? 'is left out' : `counts as ${place}`}: ${reason}.`,
      ),
  );
  tellSome(
    places
      .filter(({ suggestion }) => suggestion)
      .map(
        ({ name, suggestion }) =>
          `${name} is kept apart from ${suggestion}. If they are one place, use --alias "${name}=${suggestion}".`,
      ),
  );
  for (const alike of Map.groupBy(problems, ({ kind }) => kind).values())
    tellSome(alike.map(({ message }) => message));
  const { read, used, repeated, leftOut, rejected } = rows;
  const fates = Object.entries({ used, repeated, 'left out': leftOut, rejected }).filter(
    ([, count]) => count > 0,
  );
  print(`${summary}\n`);
  if (read > 0)
    print(
      `${counted(read, 'row')} read: ${fates.map(([fate, count]) => `${formatNumber(count)} ${fate}`).join(', ')}.\n`,
    );
}

export function addImportCommand(program: Command): void {
  const choice = (flags: string, description: string, choices: readonly string[]) =>
    new Option(flags, description).choices(choices);
  program
    .command('import')
    .description('add files to a project, which is created if it does not exist')
    .argument('<project>', 'the project file')
    .argument(
      '<files...>',
      'tables with the same columns, boundaries, grids, documents or interventions, or a folder of them',
    )
    .addOption(
      choice('--as <kind>', 'what the files hold (default: as for their earlier issue)', [
        ...IMPORT_KINDS,
        'forecasts',
      ]),
    )
    .option('--no-reuse', 'do not take the choices made for an earlier issue of the files')
    .option(
      '--name <name>',
      'name of the data set; for one value column, of the signal; for documents, of the collection',
    )
    .option(
      '--column <role=header>',
      'which column is the date, start, year, month, week, day, location, code, parent, group, variable, issued, population, or a signal such as cases; for documents, the text, title, date, location, id or labels; for interventions, the date, location or labels',
      addPair,
    )
    .option('--counts <kind>', 'new, cumulative or level; for one signal, SIGNAL=KIND', addKind)
    .addOption(choice('--dates <order>', 'day first or month first', ['dmy', 'mdy']))
    .addOption(choice('--weeks <system>', 'weeks from Monday (iso) or Sunday (mmwr)', ['iso', 'mmwr']))
    .addOption(
      choice('--dated <end>', 'whether a date starts or ends its period (default: end)', ['start', 'end']),
    )
    .addOption(choice('--cadence <period>', 'how often reports come', CADENCES))
    .addOption(choice('--decimal <mark>', 'the decimal mark', ['point', 'comma']))
    .option('--alias <from=to>', 'count a name in the file as this place', addPair)
    .option('--drop <location>', 'leave a place out', (name: string, names: string[] = []) => [
      ...names,
      name,
    ])
    .option('--location <name>', 'the place of a file that has no place column')
    .option('--every-place', 'a file with no place column holds for every place alike')
    .option('--issued <date>', "when the file's revisions became known (default: its last date)", parseDay)
    .option('--sheet <name>', 'which sheet of a workbook, or layer of boundaries')
    .option('--encoding <name>', 'of text that is not Unicode, such as windows-1250 (default: windows-1252)')
    .option('--variable <name>', 'which variable of a grid')
    .option('--unit <unit>', "the unit of a grid's values, such as mm/day")
    .option(
      '--label-column <header>',
      'a column that is one label, marked with x or 1 (default: detected)',
      (header: string, headers: string[] = []) => [...headers, header],
    )
    .option('--separator <text>', 'what stands between labels in one cell (default: ; or | or a new line)')
    .option(
      '--filter <header=values>',
      'keep only the rows with one of these values, such as Status=confirmed,probable',
      addFilter,
    )
    .option(
      '--complete-until <date>',
      'the last day for which a line list has all its cases (default: its last date)',
      parseDay,
    )
    .option('--signal <name>', 'the signal that imported forecasts are of (default: cases, or the only one)')
    .option('--target <name>', 'which target of imported forecasts, such as "wk inc flu hosp"')
    .option('--rejected <file>', 'save the rows that cannot be read, with the reasons, as CSV')
    .option('--replace', 'replace the file of rejected rows, if it is already there')
    .option('--skip-bad-rows', 'import without the rows that cannot be read')
    .action(
      (
        project: string,
        files: string[],
        {
          as,
          reuse,
          rejected,
          replace,
          column,
          alias,
          counts,
          labelColumn,
          signal,
          target,
          ...options
        }: ImportOptions,
      ) =>
        as === 'forecasts'
          ? importForecasts(project, { files, signal, target })
          : withWorkspace(async (workspace) => {
              const create = existsSync(project) ? undefined : project;
              if (!create) await workspace.call('project.open', { path: project });
              const kind =
                as ??
                (await workspace.call('import.recognise', {
                  path: files[0],
                  sheet: options.sheet,
                  encoding: options.encoding,
                }));
              if (!kind) {
                throw new Refusal(
                  `${files[0]} is not a newer issue of a table in the project. Say what it holds with --as ${IMPORT_KINDS.join('|')}.`,
                );
              }
              const choices = {
                ...options,
                ...counts,
                kind,
                columns: column,
                aliases: alias,
                labelColumns: labelColumn,
              };
              if (rejected) {
                const count = await workspace.call('import.saveRejected', {
                  files,
                  choices,
                  reuse,
                  path: rejected,
                  replace,
                });
                if (count > 0) tell(`${counted(count, 'rejected row')} saved in ${rejected}.`);
              }
              describeImport(await workspace.call('import.commit', { files, choices, create, reuse }));
            }),
    );
}
