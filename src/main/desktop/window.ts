import { BrowserWindow, nativeTheme, screen } from 'electron';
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
  void window.loadURL(`${pageOrigin}/index.html`);
  return window;
}
