import { app, dialog, Menu } from 'electron';
import { resolve } from 'node:path';
import { Workspace } from '../operations/index.ts';
import { ChosenPaths } from './chosen-paths.ts';
import { answerPage } from './ipc.ts';
import { isolate } from './isolation.ts';
import { applicationMenu } from './menu.ts';
import { registerPageScheme, servePage } from './page.ts';
import { printPdf } from './pdf.ts';
import { createWindow } from './window.ts';

/** Run unpackaged, Electron's arguments also hold the app's own folder. */
function projectOnCommandLine(): string | undefined {
  const path = process.argv.filter((argument) => !argument.startsWith('-'))[process.defaultApp ? 2 : 1];
  return path && resolve(path);
}

function disposeOnQuit(workspace: Workspace): void {
  let disposing: Promise<void> | undefined;
  app.on('will-quit', (event) => {
    event.preventDefault();
    disposing ??= workspace.dispose().finally(() => app.exit());
  });
  // Ctrl-C arrives twice, from the terminal and from the launcher, and Chromium would die of the second.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.quit());
}

/** Opens the window, and returns the way to show a project in it. */
function start(firstProject: string | undefined): (project: string | undefined) => void {
  servePage();
  const window = createWindow();
  const send = (event: object) => window.isDestroyed() || window.webContents.send('event', event);
  Menu.setApplicationMenu(applicationMenu((command) => send({ type: 'menu', command })));

  const workspace = new Workspace({ settingsFolder: app.getPath('userData'), printPdf });
  const chosen = new ChosenPaths();
  workspace.subscribe(send);
  answerPage(window, workspace, chosen);

  function openProject(path: string | undefined): void {
    if (!path) return;
    chosen.forReading([path]);
    workspace.call('project.open', { path }).catch((error: Error) =>
      dialog.showMessageBox(window, {
        type: 'error',
        message: 'The project could not be opened.',
        detail: error.message,
      }),
    );
  }
  openProject(firstProject);

  disposeOnQuit(workspace);
  // The pool's threads would compete with the first screen for the processor.
  window.webContents.once('did-finish-load', () =>
    setTimeout(() => window.isDestroyed() || workspace.warmUp(), 500),
  );
  return (path) => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    openProject(path);
  };
}

const project = projectOnCommandLine();
if (app.requestSingleInstanceLock({ project })) {
  isolate();
  registerPageScheme();
  // Flat charts need no graphics card, and the window is up sooner without probing one.
  app.disableHardwareAcceleration();
  // On Linux, GTK would still load the graphics driver: 45 MB.
  process.env.GDK_GL ??= 'disable';
  // The network service has nothing to do, and as a process of its own would hold 20 MB.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');
  // Saves building Electron's default menu, only to replace it.
  Menu.setApplicationMenu(null);
  const started = app.whenReady().then(() => start(project));
  app.on('second-instance', (_event, _arguments, _folder, request) =>
    started.then((show) => show((request as { project?: string }).project)),
  );
  // macOS names a double-clicked file in this event, which can come before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void started.then((show) => show(path));
  });
} else {
  console.error('EpiDesk is already running, so its window is used.');
  app.quit();
}
