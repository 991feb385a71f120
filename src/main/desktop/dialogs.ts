import { app, dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { ALL_EXTENSIONS } from '../../domain/ingest.ts';
import { BATCH_EXTENSION } from '../../domain/teams.ts';
import { TOPIC_MODEL_EXTENSION } from '../../domain/topic-views.ts';

const fileTypes: Record<string, string> = {
  epidesk: 'EpiDesk project',
  [TOPIC_MODEL_EXTENSION]: 'EpiDesk topic model',
  [BATCH_EXTENSION]: 'EpiDesk batch',
  csv: 'CSV table',
  xlsx: 'Excel workbook',
  html: 'Web page',
  pdf: 'PDF document',
  png: 'PNG picture',
  svg: 'SVG drawing',
};

const purposes = {
  project: {
    title: 'Open a project',
    properties: ['openFile'],
    filters: [{ name: fileTypes.epidesk, extensions: ['epidesk'] }],
  },
  data: {
    title: 'Choose files to import',
    properties: ['openFile', 'multiSelections'],
    filters: [
      { name: 'Tables, documents, boundaries and grids', extensions: ALL_EXTENSIONS },
      { name: 'All files', extensions: ['*'] },
    ],
  },
  dataFolder: { title: 'Choose a folder to import', properties: ['openDirectory'] },
  topicModel: {
    title: 'Import a topic model',
    properties: ['openFile'],
    filters: [{ name: fileTypes[TOPIC_MODEL_EXTENSION], extensions: [TOPIC_MODEL_EXTENSION] }],
  },
  batches: {
    title: 'Choose batch files',
    properties: ['openFile', 'multiSelections'],
    filters: [{ name: fileTypes[BATCH_EXTENSION], extensions: [BATCH_EXTENSION] }],
  },
  embeddings: { title: 'Choose a word2vec or GloVe file', properties: ['openFile'] },
  folder: { title: 'Choose a folder', properties: ['openDirectory', 'createDirectory'] },
} satisfies Record<string, OpenDialogOptions>;

/** The system's file dialogs. Each starts in the folder where the last one ended. */
export class FileDialogs {
  readonly #window: BrowserWindow;
  #lastFolder: string | undefined;

  constructor(window: BrowserWindow) {
    this.#window = window;
  }

  get #folder(): string {
    return this.#lastFolder ?? app.getPath('documents');
  }

  async open(purpose: keyof typeof purposes): Promise<string[]> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.#window, {
      ...purposes[purpose],
      defaultPath: this.#folder,
    });
    if (canceled) return [];
    this.#lastFolder = dirname(filePaths[0]);
    return filePaths;
  }

  async save(name: string, extension: string): Promise<string | null> {
    // Names come from users' data, such as a place called "Amanat/Sana'a".
    const fileName = withExtension(name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '-'), extension);
    const { canceled, filePath } = await dialog.showSaveDialog(this.#window, {
      defaultPath: join(this.#folder, fileName),
      filters: [{ name: fileTypes[extension] ?? extension.toUpperCase(), extensions: [extension] }],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled) return null;
    this.#lastFolder = dirname(filePath);
    const path = withExtension(filePath, extension);
    // The dialog asked only about the name as typed.
    const unasked = path !== filePath && existsSync(path);
    return unasked && !(await this.#confirmReplacing(path)) ? null : path;
  }

  async #confirmReplacing(path: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.#window, {
      type: 'warning',
      message: `${basename(path)} already exists. Replace it?`,
      buttons: ['Cancel', 'Replace'],
      defaultId: 0,
      cancelId: 0,
    });
    return response === 1;
  }
}

function withExtension(path: string, extension: string): string {
  return extname(path).toLowerCase() === `.${extension}` ? path : `${path}.${extension}`;
}

export function freeSamplePath(): string {
  for (let copy = 1; ; copy++) {
    const path = join(app.getPath('documents'), `Sample outbreak${copy > 1 ? ` ${copy}` : ''}.epidesk`);
    if (!existsSync(path)) return path;
  }
}
