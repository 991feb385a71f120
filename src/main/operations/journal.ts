import { resolve } from 'node:path';
import * as z from 'zod';
import type { UnfinishedJob } from '../../domain/job.ts';
import type { Store } from '../store/store.ts';
import { beginJob, forgetJob, offerJob, readOfferedJobs } from '../store/unfinished-jobs.ts';

/** The only operations that a project may ask for. They write to the project alone, and their paths are only read. */
const TITLES = {
  'import.commit': 'Importing files',
  'teams.merge': 'Merging labels',
  'forecast.import': 'Importing forecasts',
  'forecast.run': 'Forecasting',
  'backtest.run': 'Comparing models',
  'index.run': 'Computing the index',
  'topics.train': 'Learning topics',
  'topics.resume': 'Learning topics',
  'topics.sweep': 'Comparing numbers of topics',
  'classify.run': 'Classifying documents',
  'interventions.run': 'Finding interventions',
  'results.refresh': 'Refreshing results',
};

export type ResumableName = keyof typeof TITLES;

const isResumable = (name: string): name is ResumableName => Object.hasOwn(TITLES, name);

/** The operation checks the rest when it is called. */
const storedInput = z.looseObject({
  files: z.array(z.string()).optional(),
  path: z.string().optional(),
  create: z.never().optional(),
  replace: z.never().optional(),
});

function parseStored(text: string) {
  try {
    const input: unknown = JSON.parse(text);
    storedInput.parse(input);
    // In its own order, so that the resumed job is known for the same one.
    return input as z.output<typeof storedInput>;
  } catch {
    return undefined;
  }
}

/** A project may come from anyone, so a row that EpiDesk would not have written is passed over. */
export function offeredJobs({ database }: Store): (UnfinishedJob & { name: ResumableName; input: object })[] {
  return readOfferedJobs(database).flatMap(({ id, operation: name, input: text }) => {
    const input = parseStored(text);
    if (!input || !isResumable(name)) return [];
    const files = [input.files ?? [], input.path ?? []].flat();
    return { id, title: TITLES[name], files, name, input };
  });
}

interface Entry {
  name: ResumableName;
  input: string;
  /** The project that the job is about to make. */
  awaited?: string;
  note?: { store: Store; id: number; wasOffered: boolean };
}

function begin(entry: Entry, store: Store): void {
  const note = beginJob(store.database, entry.name, entry.input, entry.name === 'import.commit');
  entry.awaited = undefined;
  entry.note = note && { ...note, store };
}

function end({ note }: Entry, succeeded: boolean): void {
  if (!note?.store.database.open) return;
  try {
    (note.wasOffered && !succeeded ? offerJob : forgetJob)(note.store.database, note.id);
    note.store.fold();
  } catch {
    // On a full disk the note stays until the next opening. The job's own outcome is what the user must hear.
  }
}

/** Keeps a note of each long job in its project while it runs, so that one cut short can be offered again. */
export class Journal {
  readonly #entries = new Set<Entry>();

  async keep<Result>(
    name: string,
    given: unknown,
    store: Store | undefined,
    work: () => Result | Promise<Result>,
  ): Promise<Result> {
    if (!isResumable(name)) return work();
    const { create, files, path, ...rest } = given as { create?: string; files?: string[]; path?: string };
    const input = { ...rest, files: files?.map((file) => resolve(file)), path: path && resolve(path) };
    const entry: Entry = { name, input: JSON.stringify(input), awaited: create && resolve(create) };
    if (!create && store?.writable) begin(entry, store);
    this.#entries.add(entry);
    try {
      const result = await work();
      end(entry, true);
      return result;
    } catch (error) {
      end(entry, false);
      throw error;
    } finally {
      this.#entries.delete(entry);
    }
  }

  opened(store: Store): void {
    for (const entry of this.#entries) if (entry.awaited === store.path) begin(entry, store);
  }

  /** Jobs that stop because the project closes keep their notes, as after a power cut. */
  closing(): void {
    for (const entry of this.#entries) entry.note = undefined;
  }
}
