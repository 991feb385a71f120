import { extname } from 'node:path';
import * as z from 'zod';
import { dayOf } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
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
export const day = z
  .int()
  .min(dayOf(1500, 1, 1))
  .max(dayOf(2500, 1, 1));
export const replace = z.boolean().optional();

/** Where an export goes. A slip of the hand must not put one in place of a project. */
export const exportPath = path.refine((text) => extname(text).toLowerCase() !== '.epidesk', {
  error: 'an export cannot be saved as a .epidesk file; choose another name',
});

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) =>
    [issue.path.join('.'), issue.message].filter(Boolean).join(': '),
  );
  throw new Refusal(`${problems.join('. ')}.`);
}
