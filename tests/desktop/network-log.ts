import { readFileSync } from 'node:fs';

const TRAFFIC = ['URL_REQUEST_START_JOB', 'HOST_RESOLVER_MANAGER_REQUEST', 'TCP_CONNECT', 'UDP_CONNECT'];

/**
 * The requests, look-ups and connections in Chromium's two logs. `fromStart` is that of `--log-net-log`, which Chromium
 * may leave unfinished at exit, so events are read by lines. `closed` began once the window was up, and is whole.
 */
export function trafficIn({ fromStart, closed }: { fromStart: string; closed: string }): string[] {
  const [start, rest] = [fromStart, closed].map((path) => readFileSync(path, 'utf8'));
  const { logEventTypes } = JSON.parse(rest).constants;
  const types = TRAFFIC.map((name) => logEventTypes[name]);
  if (types.includes(undefined)) throw new Error('Chromium has renamed the events of its network log.');
  const lines = new Set(`${start}\n${rest}`.split('\n'));
  return [...lines].filter((line) => types.includes(Number(/"type":(\d+)\}\]?,?\s*$/.exec(line)?.[1])));
}
