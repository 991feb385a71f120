import * as z from 'zod';

/** Unlike z.array, it stops at the first bad item, so a file of nothing but faults is refused quickly. */
export function list<Item extends z.ZodType>(item: Item, most: number) {
  return z
    .custom<unknown[]>((items) => Array.isArray(items) && items.length <= most)
    .transform((items) => items.map((each) => item.parse(each)));
}
