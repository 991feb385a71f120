import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../../domain/desktop.ts';

export function applicationMenu(carryOut: (command: MenuCommand) => void): Menu {
  const item = (id: MenuCommand, label: string, accelerator?: string): MenuItemConstructorOptions => ({
    id,
    label,
    accelerator,
    click: () => carryOut(id),
  });
  const separator = { type: 'separator' } as const;
  app.setAboutPanelOptions({ applicationName: 'EpiDesk', applicationVersion: app.getVersion() });
  return Menu.buildFromTemplate([
    ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        item('new', '&New project…', 'CmdOrCtrl+N'),
        item('open', '&Open project…', 'CmdOrCtrl+O'),
        item('sample', 'Try the &sample outbreak'),
        separator,
        item('import', '&Import data…', 'CmdOrCtrl+I'),
        item('save-copy', 'Save a &copy…', 'CmdOrCtrl+Shift+S'),
        separator,
        item('close', 'C&lose project', 'CmdOrCtrl+W'),
        { role: 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        separator,
        { role: 'togglefullscreen' },
      ],
    },
    { role: 'help', submenu: [item('manual', '&Manual', 'F1'), { role: 'about', label: '&About EpiDesk' }] },
  ]);
}
