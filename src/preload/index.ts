import { contextBridge, ipcRenderer, webUtils, type IpcRendererEvent } from 'electron';
import type { Bridge } from './bridge.ts';

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke('call', { name, input }),
  subscribe(listener) {
    const forward = (_: IpcRendererEvent, event: Parameters<typeof listener>[0]) => listener(event);
    ipcRenderer.on('event', forward);
    return () => void ipcRenderer.off('event', forward);
  },
  chooseFiles: (purpose) => ipcRenderer.invoke('chooseFiles', purpose),
  chooseFolder: () => ipcRenderer.invoke('chooseFolder'),
  chooseSavePath: (suggestion) => ipcRenderer.invoke('chooseSavePath', suggestion),
  // A File that the page made up has no path, so only what the user really dropped gets through.
  acceptDropped: (files) =>
    ipcRenderer.invoke('acceptDropped', files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  acceptPasted: (text) => ipcRenderer.invoke('acceptPasted', text),
  samplePath: () => ipcRenderer.invoke('samplePath'),
  showInFolder: (path) => ipcRenderer.invoke('showInFolder', path),
};

contextBridge.exposeInMainWorld('epidesk', bridge);
