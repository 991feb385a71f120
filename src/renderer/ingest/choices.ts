import type { ColumnReading, ImportChoices, ImportInspection } from '../../domain/ingest.ts';
import type { PlaceUse } from '../components/PlaceUseSelect.vue';

export type Answers = Omit<ImportChoices, 'kind'>;

/** Adds a question's ready answer, keeping what was said before about other columns and places. */
export function withAnswer(answers: Answers, answer: Partial<ImportChoices>): Answers {
  const merged = { ...answers, ...answer };
  if (answer.columns) merged.columns = { ...answers.columns, ...answer.columns };
  if (answer.aliases) merged.aliases = { ...answers.aliases, ...answer.aliases };
  if (answer.drop) merged.drop = [...(answers.drop ?? []), ...answer.drop];
  if (answer.countsBySignal) merged.countsBySignal = { ...answers.countsBySignal, ...answer.countsBySignal };
  return merged;
}

/** The role or signal name under which a column is read; null if it is not used. */
export function columnUse(column: ColumnReading): string | null {
  return column.signal?.name ?? column.role;
}

/** In a wide table, the columns over which one signal is spread, one for each date or place. */
export function spreadColumns({ columns }: ImportInspection): ColumnReading[] {
  const signals = columns.filter((column) => column.signal);
  return signals.length > 1 && new Set(signals.map(columnUse)).size === 1 ? signals : [];
}

/**
 * Gives one column a role or a signal name, or none. Every other column is pinned as it is shown,
 * since naming one signal would otherwise drop those that were detected.
 */
export function withColumn(
  answers: Answers,
  inspection: ImportInspection,
  changed: ColumnReading,
  use: string | null,
): Answers {
  if (use === 'mark' || changed.role === 'mark') {
    const others = inspection.columns.filter((column) => column.role === 'mark' && column !== changed);
    const labelColumns = [...others, ...(use === 'mark' ? [changed] : [])].map(({ header }) => header);
    const columns = { ...answers.columns };
    if (changed.role !== null && changed.role !== 'mark') columns[changed.role] = '';
    if (use !== null && use !== 'mark') columns[use] = changed.header;
    return { ...answers, columns, labelColumns };
  }
  const headers = new Map(Object.entries(answers.columns ?? {}).filter(([, header]) => header === ''));
  const spread = new Set(spreadColumns(inspection));
  // A spread signal has no one header. It is found again each time, and takes the import's name.
  for (const column of inspection.columns.filter((column) => !spread.has(column))) {
    const current = columnUse(column);
    if (current !== null && current !== 'mark' && !column.across)
      headers.set(current, column === changed ? '' : column.header);
  }
  if (use !== null && !spread.has(changed)) headers.set(use, changed.header);
  const next = { ...answers, columns: Object.fromEntries(headers) };
  if (use !== null && spread.has(changed)) next.name = use;
  // A renamed signal keeps the kind that the user gave it.
  const kind = changed.signal && answers.countsBySignal?.[changed.signal.name];
  if (!kind) return next;
  const others = Object.entries(answers.countsBySignal ?? {}).filter(
    ([name]) => name !== changed.signal?.name,
  );
  return { ...next, countsBySignal: Object.fromEntries(use === null ? others : [...others, [use, kind]]) };
}

export function placeUse({ aliases = {}, drop = [] }: Answers, name: string): PlaceUse<string> {
  if (drop.includes(name)) return 'left-out';
  return Object.hasOwn(aliases, name) ? { into: aliases[name] } : 'own';
}

export function withPlace(answers: Answers, name: string, use: PlaceUse<string>): Answers {
  const aliases = Object.entries(answers.aliases ?? {}).filter(([from]) => from !== name);
  const drop = (answers.drop ?? []).filter((dropped) => dropped !== name);
  if (use === 'left-out') drop.push(name);
  else if (use !== 'own') aliases.push([name, use.into]);
  return { ...answers, aliases: Object.fromEntries(aliases), drop };
}
