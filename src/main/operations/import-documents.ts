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
  input: { files: string[]; choices: ImportChoices; reuse?: boolean },
): Promise<ImportInspection> {
  const { database, path: project } = session.store;
  const { files } = input;
  return session.jobs.run('Importing documents', async (job) => {
    const { choices, reused } = await job.task('ingest.recall', { ...input, project });
    const name = choices.name?.trim() || basename(files[0]).replace(/(?<=.)(\.[a-z][a-z\d]{1,5}){1,2}$/i, '');
    const collectionId = session.findCollection(name)?.id;
    const hasOthers = session.summary.collections.length > 0;
    let inspection!: ImportInspection;
    await writeDocuments(database, { name, choices: { ...choices, name } }, collectionId, async (write) => {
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
      inspection = { ...result.inspection, reused };
      if (hasOthers && !input.choices.name)
        inspection.problems.unshift({
          kind: 'notice',
          message: `They go into the ${collectionId ? '' : 'new '}collection "${name}".`,
        });
      return {
        ...result.added,
        headers: result.headers,
        fileNames: inspection.fileNames,
        summary: inspection.summary,
      };
    });
    return inspection;
  });
}
