import { computed, ref, shallowRef, watch } from 'vue';
import { IMPORT_KINDS, type ImportInspection, type ImportKind } from '../../domain/ingest.ts';
import { call, saveFile } from '../api.ts';
import { useQuery } from '../composables/useQuery.ts';
import type { Answers } from './choices.ts';

export interface ChosenFile {
  path: string;
  /** Null while it is being worked out. */
  kind: ImportKind | null;
}

/** The files chosen, the user's answers, and what importing them would do. Files of one kind go in together. */
export function useIngest() {
  const files = ref<ChosenFile[]>([]);
  const answers = shallowRef<Answers>({});
  const reuse = ref(true);
  const guessing = computed(() => files.value.some((file) => file.kind === null));

  /** Counts go first, so that the other kinds are matched to their places, and boundaries before what needs them. */
  const kind = computed(() =>
    guessing.value ? undefined : IMPORT_KINDS.find((kind) => files.value.some((file) => file.kind === kind)),
  );
  const paths = computed(() =>
    files.value.filter((file) => file.kind === kind.value).map((file) => file.path),
  );
  const request = computed(
    () =>
      kind.value && {
        files: paths.value,
        choices: { ...answers.value, kind: kind.value },
        reuse: reuse.value,
      },
  );

  /** The last reading that worked. It stays when a choice is refused, so that the choice can be changed back. */
  const inspection = shallowRef<ImportInspection>();
  watch(
    () => JSON.stringify([kind.value, paths.value]),
    () => {
      answers.value = {};
      reuse.value = true;
      inspection.value = undefined;
    },
    { flush: 'sync' },
  );
  const { data, loading, error, reload } = useQuery(
    () => request.value && call('import.inspect', request.value),
  );
  watch(data, (reading) => reading && (inspection.value = reading));

  async function add(added: string[]): Promise<void> {
    const known = new Set(files.value.map((file) => file.path));
    files.value.push(...added.filter((path) => !known.has(path)).map((path) => ({ path, kind: null })));
    // A file chosen again has probably been corrected meanwhile.
    reload();
    const fresh = files.value.filter(({ path }) => !known.has(path));
    if (fresh.length === 0) return;
    // Whatever stops the guess is reported by the inspection that follows.
    const likely = await call('import.guess', { files: fresh.map(({ path }) => path) }).catch(() => []);
    fresh.forEach((file, index) => (file.kind ??= likely[index] ?? 'counts'));
  }

  /** Imports the files of the current kind. The rest wait their turn. */
  async function commit(): Promise<ImportInspection | undefined> {
    if (!request.value) return undefined;
    const committed = request.value;
    const result = await call('import.commit', committed);
    files.value = files.value.filter((file) => !committed.files.includes(file.path));
    return result;
  }

  /** Makes the reused choices the user's own answers, so that each can be changed or undone. */
  function adoptChoices(): void {
    answers.value = inspection.value?.choices ?? answers.value;
    reuse.value = false;
  }

  const saveRejected = () =>
    saveFile('Rejected rows', 'csv', (target) =>
      call('import.saveRejected', { ...request.value!, ...target }),
    );

  const isUpdate = computed(() => reuse.value && inspection.value?.reused !== undefined);
  const reading = computed(() => loading.value || guessing.value);
  return {
    files,
    kind,
    answers,
    inspection,
    reading,
    error,
    add,
    reload,
    commit,
    isUpdate,
    adoptChoices,
    saveRejected,
  };
}
