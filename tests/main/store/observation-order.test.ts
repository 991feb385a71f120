import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortObservations } from '../../../src/main/store/read/observation-order.ts';

test('observations end in the order of a stable sort by last day and known day', () => {
  const day = fc.integer({ min: 0, max: 8 });
  const byDays = (one, other) => one.last - other.last || one.known - other.known;
  const imports = fc.array(fc.array(fc.record({ last: day, known: day })), { maxLength: 4 });
  fc.assert(
    fc.property(imports, (blocks) => {
      const rows = blocks.flatMap((block) => block.toSorted(byDays)).map((row, value) => ({ ...row, value }));
      const columns = (rows) => ({
        firstDay: Int32Array.from(rows, ({ last }) => last - 6),
        lastDay: Int32Array.from(rows, ({ last }) => last),
        knownDay: Int32Array.from(rows, ({ known }) => known),
        value: Float64Array.from(rows, ({ value }) => value),
      });
      const observations = columns(rows);
      sortObservations(observations);
      expect(observations).toEqual(columns(rows.toSorted(byDays)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
