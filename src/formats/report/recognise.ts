import { open } from 'node:fs/promises';
import { markup } from './markup.ts';

/** How every report begins. */
export const OPENING = markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="EpiDesk situation report">`;

export async function isReport(path: string): Promise<boolean> {
  const file = await open(path).catch(() => undefined);
  if (!file) return false;
  const start = Buffer.alloc(OPENING.text.length);
  await file.read(start).catch(() => {});
  await file.close();
  return start.toString() === OPENING.text;
}
