import { markSimulated } from '../store/changes.ts';
import { operation, path, replace } from './operation.ts';
import { createProject } from './project.ts';

export const sampleOperations = {
  'project.createSample': operation({ path, replace }, async (destination, session) => {
    await createProject(session, destination);
    markSimulated(session.store.database);
    session.changed();
    return session.summary;
  }),
};
