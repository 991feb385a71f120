import type { OperationInput, Workspace } from '../main/operations/index.ts';

/** Makes a forecast and uses it. If that use is refused, the project is left with the forecasts that it had. */
export async function withNewForecast<Result>(
  workspace: Workspace,
  settings: OperationInput<'forecast.run'>,
  use: (runId: number) => Promise<Result>,
): Promise<Result> {
  const countRuns = async () => (await workspace.call('project.summary', {}))!.runs.length;
  const before = await countRuns();
  const { runId } = await workspace.call('forecast.run', settings);
  try {
    return await use(runId);
  } catch (error) {
    // A forecast that took the place of an equal one must stay.
    if ((await countRuns()) > before) await workspace.call('runs.remove', { runId });
    throw error;
  }
}
