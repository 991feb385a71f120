import { rm } from 'node:fs/promises';
import { parse } from 'node:path';
import * as z from 'zod';
import {
  describeQuestion,
  IMPORT_KINDS,
  IMPORT_LIMITS,
  type ImportChoices,
  type ImportInspection,
} from '../../domain/ingest.ts';
import { Refusal } from '../../domain/refusal.ts';
import { CADENCES, SIGNAL_KINDS } from '../../domain/signal.ts';
import { writeImport } from '../store/imports.ts';
import { importDocuments } from './import-documents.ts';
import { day, exportPath, operation, path, replace } from './operation.ts';
import { createProject } from './project.ts';
import type { Session } from './session.ts';

const text = z.string().max(1000);
const name = text.trim().min(1);

const request = {
  files: z.array(path).min(1).max(IMPORT_LIMITS.files),
  choices: z.strictObject({
    kind: z.enum(IMPORT_KINDS),
    name: text.optional(),
    sheet: text.optional(),
    encoding: name.optional(),
    columns: z.record(name, text).optional(),
    counts: z.enum(SIGNAL_KINDS).optional(),
    countsBySignal: z.record(name, z.enum(SIGNAL_KINDS)).optional(),
    dates: z.enum(['dmy', 'mdy']).optional(),
    weeks: z.enum(['iso', 'mmwr']).optional(),
    decimal: z.enum(['point', 'comma']).optional(),
    dated: z.enum(['start', 'end']).optional(),
    cadence: z.enum(CADENCES).optional(),
    aliases: z.record(name, name).optional(),
    drop: z.array(name).optional(),
    location: name.optional(),
    everyPlace: z.boolean().optional(),
    issued: day.optional(),
    variable: name.optional(),
    unit: name.optional(),
    labelColumns: z.array(name).optional(),
    separator: text.min(1).optional(),
    filter: z.record(name, z.array(text)).optional(),
    completeUntil: day.optional(),
    skipBadRows: z.boolean().optional(),
  }) satisfies z.ZodType<ImportChoices>,
  reuse: z.boolean().optional(),
};

/** An import is planned against the project as it stands, so only one runs at a time. */
export const importing = new WeakSet<Session>();

function refuseQuestions({ questions }: ImportInspection): void {
  const lines = questions.slice(0, 10).map(describeQuestion);
  if (lines.length > 0) throw new Refusal(lines.join('\n'));
}

/** Documents are stored as they are read, so a new project is made first, and removed if they fail. */
async function streamDocuments(
  session: Session,
  input: { files: string[]; choices: ImportChoices; reuse?: boolean },
  create?: string,
): Promise<ImportInspection> {
  if (create) await createProject(session, { path: create });
  const { path } = session.store;
  try {
    return await importDocuments(session, input);
  } catch (error) {
    if (create) {
      if (session.path === path) await session.use(undefined);
      for (const suffix of ['', '-wal', '-shm']) await rm(path + suffix, { force: true });
    }
    throw error;
  } finally {
    session.changed();
  }
}

/** With `create`, the files go into a new project at that path, which is made only if they can be imported. */
export async function importFiles(
  session: Session,
  {
    files,
    choices,
    create,
    reuse,
  }: { files: string[]; choices: ImportChoices; create?: string; reuse?: boolean },
): Promise<ImportInspection> {
  if (importing.has(session)) throw new Refusal('Another import is under way. Wait for it to finish.');
  importing.add(session);
  try {
    if (choices.kind === 'documents')
      return await streamDocuments(session, { files, choices, reuse }, create);
    const project = create ? undefined : session.store.path;
    const revision = create ? 0 : session.summary.revision;
    const { inspection, changes, headers } = await session.jobs.run('Reading the files', (job) =>
      job.task('ingest.plan', { project, files, choices, reuse }),
    );
    refuseQuestions(inspection);
    if (create) await createProject(session, { path: create });
    if (!changes) return inspection;
    const check = () => {
      if (session.summary.revision === revision && (create || session.path === project)) return;
      throw new Refusal('The project changed while the files were being read. Import them again.');
    };
    const record = {
      ...inspection,
      name: choices.name?.trim() || parse(files[0]).name,
      choices: inspection.choices ?? choices,
      headers,
    };
    await session.jobs.run('Saving the import', ({ signal }) =>
      writeImport(session.store.database, record, changes, { signal, check }),
    );
    session.changed();
    return inspection;
  } finally {
    importing.delete(session);
  }
}

export const importOperations = {
  /** What each file or folder most likely holds. */
  'import.guess': operation({ files: request.files }, (input, session) =>
    session.jobs.pool.run('ingest.guess', { ...input, project: session.path }),
  ),

  'import.recognise': operation(
    { path, sheet: text.optional(), encoding: name.optional() },
    (input, session) => session.jobs.pool.run('ingest.recognise', { ...input, project: session.path }),
  ),

  'import.inspect': operation(request, (input, session) =>
    session.jobs.pool.run('ingest.inspect', { ...input, project: session.path }, { keeps: true }),
  ),

  'import.saveRejected': operation({ ...request, path: exportPath, replace }, (input, session) =>
    session.jobs.pool.run('ingest.saveRejected', { ...input, project: session.path }),
  ),

  'import.commit': operation({ ...request, create: path.optional() }, (input, session) => {
    if (!input.create && session.summary.simulated)
      throw new Refusal('This project holds the simulated sample. Import your files into a new project.');
    return importFiles(session, input);
  }),
};
