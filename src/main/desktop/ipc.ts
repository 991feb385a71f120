import { app, ipcMain, shell, type BrowserWindow } from 'electron';
import * as z from 'zod';
import type { Reply } from '../../domain/desktop.ts';
import { Refusal } from '../../domain/refusal.ts';
import { isOperationName, type OperationResult, type Workspace } from '../operations/index.ts';
import type { ChosenPaths } from './chosen-paths.ts';
import { FileDialogs, freeSamplePath } from './dialogs.ts';
import { pageOrigin } from './page.ts';
import { PastedCells } from './pasted-cells.ts';

/** The main process's side of the bridge. */
export function answerPage(window: BrowserWindow, workspace: Workspace, chosen: ChosenPaths): void {
  const dialogs = new FileDialogs(window);
  const pasted = new PastedCells(app.getPath('temp'), app.getPath('userData'));
  pasted.clear();
  app.on('quit', () => pasted.clear());

  function answer<Input>(channel: string, schema: z.ZodType<Input>, handler: (input: Input) => unknown) {
    ipcMain.handle(channel, ({ senderFrame }, input) => {
      if (senderFrame !== window.webContents.mainFrame || senderFrame.origin !== pageOrigin) {
        throw new Error('Only EpiDesk’s own page may use the bridge.');
      }
      return handler(schema.parse(input));
    });
  }

  async function call(name: string, input: unknown): Promise<Reply<unknown>> {
    try {
      if (!isOperationName(name)) throw new Refusal(`There is no operation called "${name}".`);
      chosen.check(input);
      const value = await workspace.call(name, input as never);
      if (name === 'project.recent') {
        chosen.forReading((value as OperationResult<'project.recent'>).map(({ path }) => path));
      }
      if (name === 'report.rewrite') chosen.forReading([(value as OperationResult<'report.rewrite'>).path!]);
      return { ok: true, value };
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      if (error.name !== 'Refusal' && error.name !== 'Cancelled') console.error(error);
      return { ok: false, name: error.name, message: error.message };
    }
  }

  answer('call', z.object({ name: z.string(), input: z.unknown() }), ({ name, input }) => call(name, input));
  answer(
    'chooseFiles',
    z.enum(['project', 'data', 'dataFolder', 'topicModel', 'embeddings', 'batches']),
    async (purpose) => chosen.forReading(await dialogs.open(purpose)),
  );
  answer('chooseFolder', z.void(), async () => chosen.forWriting((await dialogs.open('folder'))[0] ?? null));
  answer(
    'chooseSavePath',
    z.object({ name: z.string(), extension: z.string().regex(/^[a-z\d]+$/) }),
    async ({ name, extension }) => chosen.forWriting(await dialogs.save(name, extension)),
  );
  answer('acceptDropped', z.array(z.string()), (paths) => chosen.forReading(paths));
  answer('acceptPasted', z.string(), async (text) => chosen.forReading([await pasted.save(text)]));
  answer('samplePath', z.void(), () => chosen.forWriting(freeSamplePath()));
  answer('showInFolder', z.string(), (path) => {
    chosen.check({ path });
    shell.showItemInFolder(path);
  });
}
