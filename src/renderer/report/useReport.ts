import { shallowRef } from 'vue';
import { call } from '../api.ts';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';

/** The project's choices for its report, and the ways to save it. */
export function useReport() {
  const project = useProjectStore();
  const { data: choices, reload } = useQuery(() =>
    project.summary ? call('report.choices', {}) : undefined,
  );
  const { busy, error, run } = useAction();
  const saved = shallowRef<{ path?: string; refusals: string[] }>();

  async function save(write: () => Promise<typeof saved.value>): Promise<void> {
    if (busy.value) return;
    saved.value = undefined;
    saved.value = await run(write);
    reload();
  }

  const saveAs = (extension: 'html' | 'pdf') =>
    save(async () => {
      const path = await window.epidesk.chooseSavePath({ name: choices.value!.fileName, extension });
      return path === null ? undefined : call('report.write', { path, replace: true });
    });
  const rewrite = () => save(() => call('report.rewrite', {}));

  return { choices, busy, error, saved, saveAs, rewrite };
}
