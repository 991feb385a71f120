import { BrowserWindow, dialog, nativeTheme, screen } from 'electron';
import { join } from 'node:path';
import icon from '../../../resources/icon.png?asset';
import { pageOrigin } from './page.ts';

export function createWindow(): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    title: 'EpiDesk',
    icon,
    width: Math.min(1440, room.width),
    height: Math.min(900, room.height),
    minWidth: Math.min(1000, room.width),
    minHeight: Math.min(600, room.height),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#101014' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  // Without this, a page that runs out of memory would leave a blank window.
  window.webContents.on('render-process-gone', async (_event, { reason }) => {
    if (reason !== 'crashed' && reason !== 'oom') return;
    await dialog.showMessageBox(window, {
      type: 'error',
      message: 'The window stopped unexpectedly and will be drawn again.',
      detail: 'Your project is saved.',
    });
    if (!window.isDestroyed()) window.reload();
  });
  void window.loadURL(`${pageOrigin}/index.html`);
  return window;
}
