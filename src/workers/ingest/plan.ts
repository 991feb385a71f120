import type { Boundary } from '../../domain/boundary.ts';
import type { Dataset } from '../../domain/dataset.ts';
import type { ImportChanges, ImportChoices, ImportInspection } from '../../domain/ingest.ts';
import type { Label, MeasureRecord } from '../../domain/labels.ts';
import { ROLES } from '../../formats/ingest/layout.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import { describeTable, type Cell, type Table } from '../../formats/tables/table.ts';

export interface PlanInput {
  files: string[];
  choices: ImportChoices;
  project: Dataset;
  boundaries: Map<number, Boundary>;
  /** The user's own labels. */
  scheme?: Label[];
  recorded?: MeasureRecord[];
  /** Is given the rejected rows under their headers, each after its reason. */
  onRejected?: (rows: Cell[][]) => void;
}

export interface ImportPlan {
  inspection: ImportInspection;
  /** Null while there are questions, or if the project has it all already. */
  changes: ImportChanges | null;
}

/** What every stage works on. Each adds to the inspection, so that a question leaves the earlier stages' findings in it. */
export interface Context {
  where: string;
  choices: ImportChoices;
  project: Dataset;
  inspection: ImportInspection;
  onRejected?: PlanInput['onRejected'];
}

export function notice({ inspection }: Context, message: string): void {
  inspection.problems.push({ kind: 'notice', message });
}

/** An inspection before anything has been read. */
export function blankInspection(fileNames: string[], { places }: Pick<Dataset, 'places'>): ImportInspection {
  return {
    fileNames,
    sheets: [],
    sheet: null,
    columns: [],
    roles: [],
    preview: { headers: [], rows: [] },
    period: null,
    places: [],
    knownPlaces: places.filter(({ mergedInto }) => mergedInto === null).map(({ name }) => name),
    problems: [],
    rows: { read: 0, used: 0, repeated: 0, leftOut: 0, rejected: 0 },
    questions: [],
    summary: '',
  };
}

/** Runs the stages of an import as far as the choices so far allow. They return null if there is nothing new. */
export function planWith(
  table: Table,
  choices: ImportChoices,
  project: Dataset,
  stages: (context: Context) => ImportChanges | null,
): ImportPlan {
  const rowCount = table.rowNumbers.length;
  const inspection: ImportInspection = {
    ...blankInspection(
      table.sources.map(({ fileName }) => fileName),
      project,
    ),
    sheets: table.sheets,
    sheet: table.sources.find(({ sheet }) => sheet !== null)?.sheet ?? null,
    roles: ROLES[choices.kind] ?? [],
    rows: { read: rowCount, used: 0, repeated: 0, leftOut: rowCount, rejected: 0 },
  };
  try {
    const changes = stages({ where: describeTable(table), choices, project, inspection });
    if (!changes) inspection.summary = 'Nothing new: the project has all of this already.';
    return { inspection, changes: inspection.questions.length > 0 ? null : changes };
  } catch (error) {
    if (!(error instanceof Unsettled)) throw error;
    inspection.questions.push(...error.questions);
    return { inspection, changes: null };
  }
}
