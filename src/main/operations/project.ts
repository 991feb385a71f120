import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { Cancelled, Refusal } from '../../domain/refusal.ts';
import { refuseExisting, writeWhole, type Destination } from '../../formats/output-file.ts';
import { clearAbandoned } from '../../formats/partial-files.ts';
import { readUnpublishedImports } from '../store/batches.ts';
import { discardImport } from '../store/documents.ts';
import { Store } from '../store/store.ts';
import { operation, path, replace } from './operation.ts';
import type { Session } from './session.ts';

/** The project can be used meanwhile. If this is cancelled, the rest waits for the next opening. */
async function clearAbandonedImports({ store, jobs }: Session): Promise<void> {
  const ids = store.writable ? readUnpublishedImports(store.database) : [];
  if (ids.length === 0) return;
  try {
    await jobs.run('Clearing an unfinished import', async ({ signal }) => {
      for (const id of ids) await discardImport(store.database, id, signal);
      store.fold();
    });
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
  }
}

async function openProject(session: Session, file: string, readOnly = false) {
  if (resolve(file) !== session.path) {
    await session.use(new Store(file, { readOnly }));
    await clearAbandonedImports(session);
  }
  await clearAbandoned(dirname(file));
  await session.recent.add(session.store.path);
  return session.summary;
}

function writeProject(destination: Destination, fill: (path: string) => unknown): Promise<void> {
  return writeWhole(destination, async (partial) => {
    await fill(partial);
    Store.clearWay(destination.path);
  });
}

export async function createProject(session: Session, destination: Destination) {
  refuseExisting(destination);
  if (resolve(destination.path) === session.path) await session.use(undefined);
  await writeProject(destination, Store.create);
  return openProject(session, destination.path);
}

export const projectOperations = {
  'project.create': operation({ path, replace }, (destination, session) =>
    createProject(session, destination),
  ),

  'project.open': operation({ path, readOnly: z.boolean().optional() }, (input, session) =>
    openProject(session, input.path, input.readOnly),
  ),

  'project.close': operation({}, (_, session) => session.use(undefined)),

  'project.summary': operation({}, (_, session) => (session.path ? session.summary : null)),

  'project.recent': operation({}, (_, session) => session.recent.list()),

  'project.saveCopy': operation({ path, replace }, (destination, { store, jobs }) => {
    if (resolve(destination.path) === store.path) {
      throw new Refusal('That is the open project, which is always saved. Give the copy another name.');
    }
    return jobs.run('Saving a copy', () => writeProject(destination, (partial) => store.copyTo(partial)));
  }),
};
