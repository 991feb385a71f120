import type { ImportInspection, ImportKind } from '../../domain/ingest.ts';
import { call } from '../api.ts';

export const KIND_WORDS: Record<ImportKind, { title: string; description: string }> = {
  counts: {
    title: 'Counts',
    description: 'Cases, deaths or other numbers by date and place: new counts, running totals or levels.',
  },
  population: {
    title: 'Populations',
    description: 'How many people live in each place. Optional; it lets you see rates.',
  },
};

const hasRole = (inspection: ImportInspection | null, role: string) =>
  inspection?.columns.some((column) => column.role === role) ?? false;

/** A file holds populations if it has a population column and no dated counts besides. The user can overrule this. */
export async function likelyKind(path: string): Promise<ImportKind> {
  // A file that cannot be read is reported when its columns are checked.
  const inspect = (kind: ImportKind) =>
    call('import.inspect', { files: [path], choices: { kind } }).catch(() => null);
  const asCounts = await inspect('counts');
  const signals = asCounts?.columns.filter((column) => column.role === 'signal') ?? [];
  const dated = Boolean(asCounts?.period) || ['date', 'week'].some((role) => hasRole(asCounts, role));
  if (dated && signals.some(({ header }) => !/^pop/i.test(header))) return 'counts';
  return hasRole(await inspect('population'), 'population') ? 'population' : 'counts';
}
