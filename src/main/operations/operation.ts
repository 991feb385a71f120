import { extname } from 'node:path';
import * as z from 'zod';
import { dayOf } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted, formatNumber } from '../../domain/words.ts';
import type { Session } from './session.ts';

export interface Operation<Schema extends z.ZodType, Result> {
  input: Schema;
  run(input: z.output<Schema>, session: Session): Result | Promise<Result>;
}

export function operation<Shape extends z.ZodRawShape, Result>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape, z.core.$strict>>, session: Session) => Result | Promise<Result>,
): Operation<z.ZodObject<Shape, z.core.$strict>, Result> {
  return { input: z.strictObject(shape), run };
}

export const id = z.int().positive();
export const path = z.string().min(1);
const WILD_DAY = 'give a date between the years 1500 and 2500';
export const day = z
  .int()
  .min(dayOf(1500, 1, 1), WILD_DAY)
  .max(dayOf(2500, 1, 1), WILD_DAY);
export const replace = z.boolean().optional();

/** Where an export goes. A slip of the hand must not put one in place of a project. */
export const exportPath = path.refine((text) => extname(text).toLowerCase() !== '.epidesk', {
  error: 'an export cannot be saved as a .epidesk file; choose another name',
});

/** For limits whose schema has no words of its own. Zod's are for programmers. */
function describeLimit(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'too_small' && issue.code !== 'too_big') return undefined;
  const isLow = issue.code === 'too_small';
  const limit = Number(isLow ? issue.minimum : issue.maximum);
  const [inclusive, exclusive] = isLow ? ['at least', 'more than'] : ['at most', 'less than'];
  const amount = issue.origin === 'string' ? counted(limit, 'character') : formatNumber(limit);
  return `give ${issue.inclusive === false ? exclusive : inclusive} ${amount}`;
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, { error: describeLimit });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) =>
    [issue.path.join('.'), issue.message].filter(Boolean).join(': '),
  );
  throw new Refusal(`${problems.join('. ')}.`);
}
