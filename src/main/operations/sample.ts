import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXPLAINED_MODEL } from '../../domain/explanation-view.ts';
import { USUAL_HORIZONS } from '../../domain/forecast.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { Destination } from '../../formats/output-file.ts';
import { markSimulated } from '../store/changes.ts';
import { correctionOperations } from './corrections.ts';
import { settingsInput } from './forecasting.ts';
import { importFiles } from './import.ts';
import { operation, path, replace } from './operation.ts';
import { createProject } from './project.ts';
import type { Session } from './session.ts';

/** Eight forecasts with this model take less time than one with the default. */
const ROUTINE_MODEL = 'pooled';

/** The sample comes in by the same ways as real data, and each past forecast is made before the next counts arrive. */
async function createSample(session: Session, destination: Destination, folder: string): Promise<void> {
  const files = await session.jobs.pool.run('sample.writeFiles', { folder });
  await createProject(session, destination);
  markSimulated(session.store.database);

  const [history, ...laterIssues] = files.issues;
  for (const request of [history, files.boundaries]) await importFiles(session, request);
  const { place, ...correction } = files.correction;
  const placeId = session.summary.places.find(({ name }) => name === place)!.id;
  const note = 'A simulated typing slip: one zero too many.';
  correctionOperations['corrections.add'].run({ ...correction, placeId, note }, session);
  for (const issue of laterIssues) {
    // The next forecast looks as far ahead as the last.
    const horizons = issue === laterIssues.at(-1) ? USUAL_HORIZONS.week : undefined;
    await session.perform('forecast.run', { model: ROUTINE_MODEL, horizons });
    await importFiles(session, issue);
  }
  for (const request of files.others) await importFiles(session, request);
  await session.perform('teams.merge', { files: files.teamLabels });
}

export const sampleOperations = {
  'project.createSample': operation({ path, replace }, async (destination, session) => {
    const folder = await mkdtemp(join(tmpdir(), 'epidesk-sample-'));
    await createSample(session, destination, folder).finally(() =>
      rm(folder, { recursive: true, force: true }),
    );
    return session.summary;
  }),

  /** Gives every screen of the sample a result. */
  'sample.runMethods': operation({ seed: settingsInput.seed }, async ({ seed }, session) => {
    if (!session.summary.simulated) throw new Refusal('This is not the simulated sample. Open that first.');
    await session.perform('index.run', { seed });
    await session.perform('topics.train', {});
    await session.perform('interventions.run', { seed });
    // CALM forecasts once: comparing it too would take longer than all the rest.
    await session.perform('forecast.run', { model: EXPLAINED_MODEL, seed });
    await session.perform('forecast.run', { horizons: USUAL_HORIZONS.week, seed });
    const models = (await session.jobs.pool.run('forecast.models', undefined))
      .map(({ name }) => name)
      .filter((name) => name !== EXPLAINED_MODEL);
    await session.perform('backtest.run', { models, seed });
  }),
};
