import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import { useRouter } from 'vue-router';
import type { ProjectSummary } from '../../domain/project.ts';
import { BATCH_EXTENSION, describeMerge } from '../../domain/teams.ts';
import { call, saveFile } from '../api.ts';
import { useAction } from '../composables/useAction.ts';
import { fileName } from '../file-name.ts';
import { useAnnotator } from '../labelling/useAnnotator.ts';
import { useCollectionStore } from './collection.ts';
import { useProjectStore } from './project.ts';

const EXTENSION = 'epidesk';

/** What the menu, the welcome screen and a dropped file can ask for. */
export const useCommandStore = defineStore('commands', () => {
  const project = useProjectStore();
  const router = useRouter();
  const { busy, error, run } = useAction();
  const confirmation = ref<string | null>(null);
  /** The sample is open before its data are in, and should not show meanwhile. */
  const preparingSample = ref(false);
  const readingManual = ref(false);
  /** Files on their way to the ingest wizard, which takes them from here. */
  const filesToImport = shallowRef<string[]>([]);

  const takesImports = () => project.summary?.simulated === false;

  async function show(opening: Promise<ProjectSummary>, screen = '/'): Promise<void> {
    project.summary = await opening;
    await router.push(screen);
  }

  async function create(name: string, screen?: string): Promise<void> {
    await saveFile(name, EXTENSION, (target) => show(call('project.create', target), screen));
  }

  /** Real data never go into the simulated sample, so they start a project of their own. */
  async function importFiles(files: string[]): Promise<void> {
    if (files.length === 0) return;
    if (takesImports()) await router.push('/data/import');
    else await create(fileName(files[0]).replace(/\.[^.]*$/, ''), '/data/import');
    if (takesImports()) filesToImport.value = files;
  }

  async function openBatches(files: string[]): Promise<void> {
    if (files.length === 0) return;
    if (!takesImports()) await create(fileName(files[0]).replace(/\.[^.]*$/, ''));
    if (!takesImports()) return;
    confirmation.value = null;
    const report = await call('teams.merge', { files });
    // Someone whose collection holds the articles already is the sender, and keeps their name.
    const annotator = useAnnotator();
    if (report.annotators.length === 1 && (report.documents > 0 || !annotator.value))
      annotator.value = report.annotators[0];
    useCollectionStore().chosen = report.collection;
    confirmation.value = describeMerge(report);
    await router.push('/labelling');
  }

  const chooseImport = async () => importFiles(await window.epidesk.chooseFiles('data'));

  const commands = {
    new: () => create('New project'),
    async open() {
      const [path] = await window.epidesk.chooseFiles('project');
      if (path) await show(call('project.open', { path }));
    },
    async sample() {
      const path = await window.epidesk.samplePath();
      preparingSample.value = true;
      await show(call('project.createSample', { path })).finally(() => (preparingSample.value = false));
    },
    batch: async () => openBatches(await window.epidesk.chooseFiles('batches')),
    async 'save-copy'() {
      if (!project.summary) return;
      const name = `${project.summary.name} (copy)`;
      confirmation.value = null;
      const path = await saveFile(name, EXTENSION, (target) => call('project.saveCopy', target));
      if (path) confirmation.value = `A copy was saved as ${path}.`;
    },
    async close() {
      await call('project.close', {});
      await router.push('/');
    },
    async import() {
      if (project.summary) await router.push('/data/import');
      else await chooseImport();
    },
  };

  async function takeFiles(files: File[]): Promise<void> {
    const paths = await window.epidesk.acceptDropped(files);
    const path = paths.find((candidate) => candidate.toLowerCase().endsWith(`.${EXTENSION}`));
    if (path) await show(call('project.open', { path }));
    const batches = paths.filter((candidate) => candidate.toLowerCase().endsWith(`.${BATCH_EXTENSION}`));
    await openBatches(batches);
    await importFiles(paths.filter((candidate) => candidate !== path && !batches.includes(candidate)));
  }

  return {
    busy,
    error,
    confirmation,
    preparingSample,
    readingManual,
    filesToImport,
    perform: (command: keyof typeof commands) => run(commands[command]),
    chooseImport: () => run(chooseImport),
    chooseImportFolder: () => run(async () => importFiles(await window.epidesk.chooseFiles('dataFolder'))),
    importPasted: (text: string) => run(async () => importFiles(await window.epidesk.acceptPasted(text))),
    openRecent: (path: string) => run(() => show(call('project.open', { path }))),
    takeFiles: (files: File[]) => run(() => takeFiles(files)),
  };
});
