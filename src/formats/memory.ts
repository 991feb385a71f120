import { totalmem } from 'node:os';
import { Refusal } from '../domain/refusal.ts';
import { formatNumber } from '../domain/words.ts';

/** The rest is for the system and the window. */
const USABLE_SHARE = 0.7;

/** Refuses work that needs more bytes than the machine can spare. Returns how many such pieces of work fit at once. */
export function requireMemory(needed: number, work: string, wayOut: string): number {
  const usable = USABLE_SHARE * Math.min(totalmem(), process.constrainedMemory() || Infinity);
  if (needed <= usable) return Math.floor(usable / needed);
  const [wanted, spare] = [needed, usable].map((bytes) => `${formatNumber(bytes / 2 ** 30)} GB`);
  throw new Refusal(
    `${work} would need about ${wanted} of memory, and this computer can spare ${spare}. ${wayOut}`,
  );
}
