import { hash } from 'node:crypto';
import type { EarlierImport, ImportChoices, ImportInspection, ImportKind } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { withoutDate } from '../../formats/ingest/across.ts';
import { ROLES } from '../../formats/ingest/layout.ts';
import { headerKey } from '../../formats/tables/table.ts';
import { monthNumber } from '../../formats/values/months.ts';
import { headerWords } from '../../formats/values/text.ts';
import { firstBlock, tableOf } from './tables.ts';

/** The kinds that are read as one table. */
export const TABLE_KINDS: ImportKind[] = ['counts', 'line-list', 'population', 'events'];

/** The kinds that are read row by row. Two such files with the same headers are often from different sources. */
const STREAMED_KINDS: ImportKind[] = ['documents', 'interventions'];

/** The same for every issue of a table: its headers in any order, less the dates, of which a wide table gains more. */
export function headersDigest(headers: string[]): string | undefined {
  const keys = new Set(headers.map((header) => headerKey(withoutDate(header))));
  return keys.size > 0 ? hash('sha256', JSON.stringify([...keys].sort())) : undefined;
}

/** Maps, grids and plain text files have none. */
export async function headersOf(
  files: string[],
  choices: ImportChoices,
  progress: Progress,
): Promise<string[]> {
  if (TABLE_KINDS.includes(choices.kind))
    return (await tableOf({ files, choices }, progress)).columns.map(({ header }) => header);
  const block = STREAMED_KINDS.includes(choices.kind) ? await firstBlock(files, choices) : undefined;
  return block && block.format !== 'text' ? block.headers : [];
}

/** The earlier imports of tables with these files' headers, newest first. */
export async function earlierIssues(
  files: string[],
  imports: EarlierImport[],
  given: Partial<ImportChoices>,
  progress: Progress,
): Promise<EarlierImport[]> {
  const digests = new Map<string, string | undefined>();
  async function digestWith({ kind, ...choices }: ImportChoices): Promise<string | undefined> {
    const { sheet = choices.sheet, encoding = choices.encoding } = given;
    const key = JSON.stringify([TABLE_KINDS.includes(kind), sheet, encoding]);
    if (!digests.has(key)) {
      const headers = await headersOf(files, { kind, sheet, encoding }, progress).catch((error) => {
        if (error instanceof Refusal) return [];
        throw error;
      });
      digests.set(key, headersDigest(headers));
    }
    return digests.get(key);
  }
  const issues: EarlierImport[] = [];
  for (const earlier of imports) {
    if (given.kind && given.kind !== earlier.choices.kind) continue;
    // A sheet may be named after its week.
    const choices =
      (await digestWith(earlier.choices)) === undefined
        ? { ...earlier.choices, sheet: undefined }
        : earlier.choices;
    if ((await digestWith(choices)) === earlier.headers) issues.push({ ...earlier, choices });
  }
  return issues;
}

function isSignal(kind: ImportKind, use: string): boolean {
  return kind === 'counts' && !ROLES.counts!.includes(use);
}

/** The choices that say whose figures a table holds, which its headers do not. */
function subjectOf({ kind, name, location, columns = {}, filter }: ImportChoices): Partial<ImportChoices> {
  const signals = Object.entries(columns).filter(([use, header]) => header && isSignal(kind, use));
  return {
    ...(name && { name }),
    ...(location && { location }),
    ...(signals.length > 0 && { columns: Object.fromEntries(signals) }),
    ...(name && filter && { filter }),
  };
}

/** The earlier choices under the given ones. What was said of one issue's dates and bad rows holds for no other. */
export function mergeChoices(earlier: ImportChoices, given: ImportChoices): ImportChoices {
  const stated = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const kept = { ...earlier, issued: undefined, completeUntil: undefined, skipBadRows: undefined };
  const { kind, aliases = {}, drop = [], columns = {} } = given;
  const otherSignal = given.name !== undefined && given.name !== earlier.name;
  const namesSignals = Object.keys(columns).some((use) => isSignal(kind, use));
  if (otherSignal || namesSignals) kept.name = undefined;
  if (otherSignal) kept.counts = kept.cadence = kept.filter = undefined;
  if (given.counts || otherSignal) kept.countsBySignal = undefined;
  if (given.location || given.everyPlace || columns.location) kept.location = kept.everyPlace = undefined;
  const keptColumns = Object.entries(earlier.columns ?? {}).filter(
    ([use, header]) =>
      !(header && Object.values(columns).includes(header)) &&
      !((otherSignal || namesSignals) && isSignal(kind, use)) &&
      !(given.location && use === 'location'),
  );
  const merged: ImportChoices = { ...kept, ...stated, columns: given.columns };
  if (keptColumns.length > 0) merged.columns = { ...Object.fromEntries(keptColumns), ...columns };
  if (kept.countsBySignal) merged.countsBySignal = { ...kept.countsBySignal, ...given.countsBySignal };
  if (kept.aliases) {
    const still = Object.entries(kept.aliases).filter(([name]) => !drop.includes(name));
    merged.aliases = { ...Object.fromEntries(still), ...aliases };
  }
  if (kept.drop)
    merged.drop = [...new Set([...kept.drop.filter((name) => !Object.hasOwn(aliases, name)), ...drop])];
  return merged;
}

/** A file's name without its ending, numbers and months. Of "rows.csv in news.zip", the archive's. */
const stemOf = (fileName: string) =>
  headerWords(fileName.replace(/^.*\.\w+ in (?=.*\.zip$)/i, '').replace(/\.\w+(\.gz)?$/i, ''))
    .split(' ')
    .filter((word) => /\p{L}/u.test(word) && !monthNumber(word))
    .join('');

/** Another source's documents are read alike, but have their own collection, place and order of dates. */
function fromOtherSource(issue: EarlierImport): EarlierImport[] {
  const choices = { ...issue.choices, name: undefined, location: undefined, dates: undefined };
  const isTelling = ([key, value]: [string, unknown]) => key !== 'kind' && value !== undefined;
  return Object.entries(choices).some(isTelling) ? [{ ...issue, choices }] : [];
}

/** The latest issue of each subject. Tables of cases and of deaths may share their headers, so the file's name is a hint. */
export function likelyIssues(
  issues: EarlierImport[],
  given: ImportChoices,
  fileName: string,
): EarlierImport[] {
  const isNamedAlike = ({ fileNames }: EarlierImport) => stemOf(fileNames[0]) === stemOf(fileName);
  if (STREAMED_KINDS.includes(given.kind)) {
    const same = issues.find(
      (issue) => isNamedAlike(issue) && (given.name ?? issue.choices.name) === issue.choices.name,
    );
    return same ? [same] : issues.slice(0, 1).flatMap(fromOtherSource);
  }
  const narrowed = [
    ({ choices }: EarlierImport) => given.name === undefined || choices.name === given.name,
    ({ choices }: EarlierImport) => given.location === undefined || choices.location === given.location,
    isNamedAlike,
  ].reduce((left, fits) => (left.some(fits) ? left.filter(fits) : left), issues);
  const bySubject = Map.groupBy(narrowed, ({ choices }) => JSON.stringify(subjectOf(choices)));
  return [...bySubject.values()].map(([latest]) => latest);
}

/** Asks before a remembered name or place puts one table's figures in place of another's. */
export function askWhoseFigures(
  inspection: ImportInspection,
  issues: EarlierImport[],
  given: ImportChoices,
): void {
  const { revised = 0, unchanged = 0 } = inspection.differences ?? {};
  const stated = subjectOf(given);
  const remembered = Object.keys(subjectOf(issues[0].choices)).length > 0 || issues.length > 1;
  const doubtful = revised > unchanged || (issues.length > 1 && revised === unchanged);
  if (!inspection.differences || !remembered || Object.keys(stated).length > 0 || !doubtful) return;
  const cause = revised > unchanged ? 'most of its figures differ' : 'so have other files';
  inspection.questions.unshift({
    step: 'columns',
    message: `${inspection.fileNames[0]} has the columns of ${issues[0].fileNames[0]}, but ${cause}. Say which signal or place it is about.`,
    option: '--name NAME, --location NAME or --column SIGNAL=HEADER',
    answers: issues
      .map(({ fileNames, choices }) => ({
        label: `It is a newer issue of ${fileNames[0]}`,
        choices: subjectOf(choices),
      }))
      .filter(({ choices }) => Object.keys(choices).length > 0),
  });
}
