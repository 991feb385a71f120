import { readFileSync } from 'node:fs';

const TRAFFIC = ['URL_REQUEST_START_JOB', 'HOST_RESOLVER_MANAGER_REQUEST', 'TCP_CONNECT', 'UDP_CONNECT'];

/**
 * The requests, look-ups and connections in a log that Chromium wrote for `--log-net-log`.
 * Read by lines, one for the constants and one for each event, because an app that was killed leaves the JSON unclosed.
 */
export function trafficIn(log: string): string[] {
  const [first, ...lines] = readFileSync(log, 'utf8').split('\n');
  const { logEventTypes } = JSON.parse(first.replace(/,\s*$/, '}')).constants;
  const types = TRAFFIC.map((name) => logEventTypes[name]);
  if (types.includes(undefined)) throw new Error('Chromium has renamed the events of its network log.');
  return lines.filter((line) => types.includes(Number(/"type":(\d+)\}\]?,?\s*$/.exec(line)?.[1])));
}
