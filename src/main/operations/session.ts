import { resolve } from 'node:path';
import type { CollectionSummary } from '../../domain/collection.ts';
import type { ProjectSummary, SignalSummary, WorkspaceEvent } from '../../domain/project.ts';
import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import { Jobs } from '../jobs/jobs.ts';
import { explainStoreFailure } from '../store/read/failures.ts';
import { withStoredValues } from '../store/read/stored-values.ts';
import { readSummary } from '../store/read/summary.ts';
import type { Store } from '../store/store.ts';
import { Journal, type ResumableName } from './journal.ts';
import { RecentProjects } from './recent.ts';
import { ReportPaths } from './report-paths.ts';

/** The operations by which a user rescues or leaves a project whose file has gone. */
const WITHOUT_FILE = /^(project\.|jobs\.(list|cancel|unfinished))/;

/** What only the window has. */
export interface Host {
  /** Where recent projects and the paths of reports are remembered. */
  settingsFolder?: string;
  printPdf?: (page: string) => Promise<Uint8Array>;
}

type Perform = (name: ResumableName, input: object) => Promise<unknown>;

/** What operations work on: the open project and the jobs. */
export class Session {
  readonly jobs: Jobs;
  readonly journal = new Journal();
  /** Calls an operation as a user would, with every check. */
  readonly perform: Perform;
  readonly recent: RecentProjects;
  readonly reportPaths: ReportPaths;
  readonly printPdf: Host['printPdf'];
  readonly #emit: (event: WorkspaceEvent) => void;
  #store: Store | undefined;
  #summary: ProjectSummary | undefined;

  constructor(
    emit: (event: WorkspaceEvent) => void,
    perform: Perform,
    { settingsFolder, printPdf }: Host = {},
  ) {
    this.#emit = emit;
    this.perform = perform;
    this.jobs = new Jobs((jobs) => emit({ type: 'jobs', jobs }));
    this.recent = new RecentProjects(settingsFolder);
    this.reportPaths = new ReportPaths(settingsFolder);
    this.printPdf = printPdf;
  }

  /** The open project's file, if there is one. */
  get path(): string | undefined {
    return this.#store?.path;
  }

  get store(): Store {
    if (!this.#store) throw new Refusal('No project is open. Open one, or start a new one.');
    return this.#store;
  }

  get summary(): ProjectSummary {
    return (this.#summary ??= readSummary(this.store.database));
  }

  /** Call after every write. The file is then whole by itself, and the window hears of the change. */
  changed(): void {
    this.#summary = undefined;
    this.#store?.fold();
    this.#emit({ type: 'project', project: this.#store ? this.summary : null });
  }

  /** Runs an operation's work. A long job is noted in the project, and nothing is confirmed to a file that has gone. */
  async run<Result>(name: string, input: unknown, work: () => Result | Promise<Result>): Promise<Result> {
    const store = this.#store;
    if (WITHOUT_FILE.test(name)) return work();
    store?.refuseIfGone();
    // Exports refuse names that end in .epidesk, but a project made by a command may have any name.
    const { path } = input as { path?: string };
    if (path && resolve(path) === store?.path)
      throw new Refusal(`${path} is the open project itself. Choose another file.`);
    const result = await this.journal.keep(name, input, store, () => withStoredValues(work));
    if (store === this.#store) store?.refuseIfGone();
    return result;
  }

  /** Stops every job, to be offered again when the project is next opened. */
  interrupt(): Promise<void> {
    this.journal.closing();
    return this.jobs.cancelAll();
  }

  /** Takes over another project, or none. Jobs on the one before are cancelled. */
  async use(store: Store | undefined): Promise<void> {
    await this.interrupt();
    // Readers go first: the last connection to close removes the log, and only the writer's can.
    if (this.#store) await this.jobs.pool.finishTasks();
    this.#store?.close();
    this.#store = store;
    if (store) this.journal.opened(store);
    this.changed();
  }

  /** The named signal, whatever its case. Unnamed, it is `cases`, or else the only one. */
  signal(name?: string): SignalSummary {
    const { signals } = this.summary;
    if (signals.length === 0)
      throw new Refusal('The project has no counts yet. Import a table of counts first.');
    const wanted = name ?? (signals.length === 1 ? signals[0].name : 'cases');
    const found =
      signals.find((signal) => signal.name === wanted) ??
      signals.find((signal) => signal.name.toLowerCase() === wanted.trim().toLowerCase());
    if (found) return found;
    const names = signals.map((signal) => signal.name);
    throw new Refusal(`The project has no signal named "${wanted}". Choose from ${listed(names, 30)}.`);
  }

  findCollection(name: string): CollectionSummary | undefined {
    const keyOf = (text: string) => text.trim().normalize().toLowerCase();
    return this.summary.collections.find((collection) => keyOf(collection.name) === keyOf(name));
  }

  /** The named collection of documents, whatever its case. Unnamed, it is the only one. */
  collection(name?: string): CollectionSummary {
    const { collections } = this.summary;
    if (collections.length === 0) throw new Refusal('The project has no documents yet. Import some first.');
    if (name === undefined && collections.length === 1) return collections[0];
    const found = name !== undefined && this.findCollection(name);
    if (found) return found;
    const names = collections.map((collection) => collection.name);
    const cause = name === undefined ? 'several collections of documents' : `no collection named "${name}"`;
    throw new Refusal(`The project has ${cause}. Choose from ${listed(names, 30)}.`);
  }

  explain(error: unknown): unknown {
    return explainStoreFailure(error, this.path ?? 'The project');
  }
}
