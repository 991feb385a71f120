import type { Workspace } from '../main/operations/index.ts';
import { progressBar } from './progress.ts';

/** Runs one command's work with a progress bar. Ctrl-C cancels its jobs, and the project is always closed whole. */
export async function withWorkspace(work: (workspace: Workspace) => Promise<void>): Promise<void> {
  // Loaded only now, so that --help and mistyped options are answered at once.
  const { Workspace } = await import('../main/operations/index.ts');
  const workspace = new Workspace();
  const showProgress = progressBar(process.stderr);
  workspace.subscribe((event) => event.type === 'jobs' && showProgress(event.jobs[0]));
  const cancel = async () => {
    // A launcher passes on the Ctrl-C that the terminal also sends, so only a later one stops the process outright.
    setTimeout(() => process.off('SIGINT', cancel).off('SIGTERM', cancel), 500).unref();
    for (const { id } of await workspace.call('jobs.list', {})) await workspace.call('jobs.cancel', { id });
  };
  process.on('SIGINT', cancel).on('SIGTERM', cancel);
  workspace.warmUp();
  try {
    await work(workspace);
  } finally {
    await workspace.dispose();
  }
}

export function withProject(
  path: string,
  work: (workspace: Workspace) => Promise<void>,
  { readOnly = false } = {},
): Promise<void> {
  return withWorkspace(async (workspace) => {
    await workspace.call('project.open', { path, readOnly });
    await work(workspace);
  });
}
