import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { markSimulated } from '../store/changes.ts';
import { importFiles } from './import.ts';
import { operation, path, replace } from './operation.ts';
import { createProject } from './project.ts';

export const sampleOperations = {
  /** The sample comes in as files, by the same way as real data. */
  'project.createSample': operation({ path, replace }, async (destination, session) => {
    const folder = await mkdtemp(join(tmpdir(), 'epidesk-sample-'));
    try {
      const imports = await session.jobs.pool.run('sample.writeFiles', { folder });
      await createProject(session, destination);
      markSimulated(session.store.database);
      for (const request of imports) await importFiles(session, request);
      return session.summary;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }),
};
