import type { TaskInput, TaskName, TaskResult } from '../jobs/pool.ts';
import { readWriteCount } from '../store/read/write-count.ts';
import type { Store } from '../store/store.ts';
import type { Session } from './session.ts';

const lastViews = new WeakMap<Store, Map<TaskName, { key: string; result: Promise<unknown> }>>();

/** Runs a task that only reads the project. Each task's last result stands until anything is written. */
export function readView<Name extends TaskName>(
  { store, jobs }: Session,
  name: Name,
  input: Omit<TaskInput<Name>, 'project'>,
): Promise<TaskResult<Name>> {
  const views = lastViews.get(store) ?? new Map<TaskName, { key: string; result: Promise<unknown> }>();
  lastViews.set(store, views);
  const key = JSON.stringify([readWriteCount(store.database), input]);
  if (views.get(name)?.key !== key) {
    const result = jobs.pool.run(name, { ...input, project: store.path } as TaskInput<Name>);
    views.set(name, { key, result });
    result.catch(() => views.delete(name));
  }
  return views.get(name)!.result as Promise<TaskResult<Name>>;
}
