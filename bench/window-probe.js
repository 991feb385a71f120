// Run by Electron: starts the built app, prints the time at which its first screen is drawn, and quits.
// Playwright could tell the same, but attaching it slows the start.
import { app } from 'electron';

const whenDrawn = `new Promise(function check(resolve) {
  const ready = document.documentElement.dataset.ready;
  requestAnimationFrame(() => (ready ? resolve(Date.now()) : check(resolve)));
})`;

app.once('web-contents-created', (_event, contents) =>
  contents.once('dom-ready', async () => {
    console.log(await contents.mainFrame.executeJavaScript(whenDrawn));
    app.quit();
  }),
);
await import('../out/main/desktop.js');
