import type { JobStatus } from '../domain/job.ts';
import { plainText } from './output.ts';

const BAR_WIDTH = 24;
const QUIET_MILLISECONDS = 400;
const LOG_MILLISECONDS = 10_000;

function describe({ title, fraction, secondsLeft }: JobStatus): string {
  const filled = Math.round(BAR_WIDTH * fraction);
  const bar = `[${'#'.repeat(filled)}${'-'.repeat(BAR_WIDTH - filled)}] ${Math.floor(100 * fraction)}%`;
  const seconds = Math.ceil(secondsLeft ?? 0);
  const left = seconds > 90 ? `${Math.round(seconds / 60)} min` : `${seconds} s`;
  return `${plainText(title)} ${bar}${secondsLeft === null ? '' : `, ${left} left`}`;
}

/** Redraws one line in a terminal. In a log it adds a line now and then. A short job shows nothing. */
export function progressBar(stream: NodeJS.WriteStream): (job: JobStatus | undefined) => void {
  let nextAt: number | undefined;
  return (job) => {
    if (stream.isTTY) stream.write('\r\u001B[K');
    if (!job) return void (nextAt = undefined);
    nextAt ??= performance.now() + (stream.isTTY ? QUIET_MILLISECONDS : LOG_MILLISECONDS);
    if (performance.now() < nextAt) return;
    if (stream.isTTY) return void stream.write(describe(job).slice(0, (stream.columns || 80) - 1));
    stream.write(`${describe(job)}\n`);
    nextAt += LOG_MILLISECONDS;
  };
}
