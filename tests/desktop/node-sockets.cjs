// Loaded ahead of the app in its main process and in every worker. Chromium's log knows nothing of Node's sockets.
const { subscribe } = process.getBuiltinModule('node:diagnostics_channel');
const { appendFileSync } = process.getBuiltinModule('node:fs');
const { syncBuiltinESMExports } = process.getBuiltinModule('node:module');
const threads = process.getBuiltinModule('node:worker_threads');

function note(what) {
  const thread = threads.isMainThread ? 'the main thread' : 'a worker';
  appendFileSync(process.env.EPIDESK_SOCKET_LOG, `${what} in ${thread}\n`);
}

// Every connection, whether by fetch, http or tls, begins with one of these.
for (const channel of ['net.client.socket', 'udp.socket']) subscribe(channel, () => note(channel));
new PerformanceObserver(() => note('dns')).observe({ type: 'dns' });

threads.Worker = class extends threads.Worker {
  constructor(script, options) {
    super(script, { ...options, execArgv: [...(options?.execArgv ?? []), '--require', __filename] });
  }
};
syncBuiltinESMExports();
