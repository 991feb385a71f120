import { app, type Session, type WebContents } from 'electron';

/** Keeps Chromium off the network and the page in its window. Must run before the app is ready. */
export function isolate(): void {
  // Chromium's own services bypass request filters, so no host resolves at all, nor is a proxy looked for.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  for (const name of ['no-proxy-server', 'disable-background-networking', 'disable-component-update']) {
    app.commandLine.appendSwitch(name);
  }
  app.on('session-created', isolateSession);
  app.on('web-contents-created', (_event, contents) => confine(contents));
}

function isolateSession(session: Session): void {
  // Dictionaries are downloaded for every listed language, even with checking switched off.
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
  session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  session.setPermissionCheckHandler(() => false);
  session.on('will-download', (event) => event.preventDefault());
  session.webRequest.onBeforeRequest(
    { urls: ['*://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] },
    (_request, decide) => decide({ cancel: true }),
  );
}

function confine(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  contents.on('will-frame-navigate', (event) => event.preventDefault());
}
