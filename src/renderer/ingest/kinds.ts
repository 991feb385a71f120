import type { ImportKind } from '../../domain/ingest.ts';
import { call } from '../api.ts';
import { fileName } from '../file-name.ts';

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

/** Words for a population, and the heading that humanitarian tables give to its total. */
const SAYS_POPULATION = /pop|pobla|census|habitant|السكان|^t(_tl)?$/i;

/** A file holds populations if its name or a heading says so and it has no dated counts. The user can overrule this. */
export async function likelyKind(path: string): Promise<ImportKind> {
  // A file that cannot be read is reported by the inspection that follows.
  const inspection = await call('import.inspect', { files: [path], choices: { kind: 'counts' } }).catch(
    () => null,
  );
  if (!inspection) return 'counts';
  const { columns, preview } = inspection;
  const counted = columns.some(({ signal, header }) => signal && !SAYS_POPULATION.test(header));
  const dated = preview.rows.length > 0 || columns.some(({ role }) => role === 'date' || role === 'week');
  const names = [fileName(path), ...columns.filter(({ numeric }) => numeric).map(({ header }) => header)];
  return !(dated && counted) && names.some((name) => SAYS_POPULATION.test(name)) ? 'population' : 'counts';
}
