import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { BroadcastChannel } from 'node:worker_threads';
import type { NewBlock } from '../../domain/collection.ts';
import type { ImportChoices, ImportInspection } from '../../domain/ingest.ts';
import { writeDocuments } from '../store/documents.ts';
import type { Session } from './session.ts';

/** A worker reads and tokenises, and hands over blocks to be stored. */
export function importDocuments(
  session: Session,
  { files, choices }: { files: string[]; choices: ImportChoices },
): Promise<ImportInspection> {
  const { database, path: project } = session.store;
  const name = choices.name?.trim() || basename(files[0]).replace(/(?<=.)(\.[a-z][a-z\d]{1,5}){1,2}$/i, '');
  const collectionId = session.findCollection(name)?.id;
  return session.jobs.run('Importing documents', async (job) => {
    let inspection!: ImportInspection;
    await writeDocuments(database, { name, choices }, collectionId, async (write) => {
      const channel = new BroadcastChannel(randomUUID());
      const stored = new Int32Array(new SharedArrayBuffer(4));
      const failure = Promise.withResolvers<never>();
      channel.onmessage = ({ data }) => {
        try {
          write(data as NewBlock);
          Atomics.add(stored, 0, 1);
          Atomics.notify(stored, 0);
        } catch (error) {
          channel.close();
          failure.reject(error);
        }
      };
      const request = { project, collectionId, files, choices, channel: channel.name, stored };
      const result = await Promise.race([job.task('documentImport.read', request), failure.promise]).finally(
        () => channel.close(),
      );
      inspection = result.inspection;
      return { ...result.added, fileNames: inspection.fileNames, summary: inspection.summary };
    });
    return inspection;
  });
}
