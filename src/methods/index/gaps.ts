import { momentsOf, standardised, sweep } from './moments.ts';

const EM_STEPS = 50;
/** Keeps signals that are copies of one another from making the covariance singular. */
const RIDGE = 0.005;
/** A report says something of this many periods around it, and less by this factor for each. */
const REACH = 3;
const FADING = 0.6;

/** For each period, a weighted mean of the signal's reports near it, without its own. */
function nearbyLevel(values: Float64Array, lookAhead: boolean): Float64Array {
  return values.map((_, period) => {
    let sum = 0;
    let weights = 0;
    for (let distance = 1, weight = 1; distance <= REACH; distance++, weight *= FADING) {
      for (let side = -1; side <= (lookAhead ? 1 : -1); side += 2) {
        const value = values[period + side * distance] ?? NaN;
        if (Number.isNaN(value)) continue;
        sum += weight * value;
        weights += weight;
      }
    }
    return sum / weights;
  });
}

/** The E step of a normal model: a row's expected values, and the covariance that is left in the unknown ones. */
function expectation(centre: number[], covariance: number[][]) {
  const byPattern = new Map<string, number[][]>();
  return (row: number[]) => {
    const known = [...row.keys()].filter((column) => !Number.isNaN(row[column]));
    const pattern = known.join();
    if (!byPattern.has(pattern)) {
      const ridged = covariance.map((line, column) => line.with(column, line[column] + RIDGE));
      byPattern.set(pattern, sweep(ridged, known));
    }
    const swept = byPattern.get(pattern)!;
    const expected = row.map((value, column) =>
      Number.isNaN(value)
        ? known.reduce((sum, by) => sum + swept[by][column] * (row[by] - centre[by]), centre[column])
        : value,
    );
    return { expected, swept };
  };
}

const anyKnown = (row: number[]) => row.some((value) => !Number.isNaN(value));

/**
 * Fits, by EM, a joint normal model of the signals and their nearby levels. The function that it returns fills a short
 * gap mostly from the signal's own reports, and a late start or an early end from the other signals.
 */
export function fitGapFiller(training: Float64Array[], lookAhead: boolean) {
  const moments = training.map((values) => momentsOf(values.filter((value) => !Number.isNaN(value))));
  const rowsOf = (columns: Float64Array[]) => {
    const scores = columns.map((values, column) => standardised(values, moments[column]));
    const all = [...scores, ...scores.map((values) => nearbyLevel(values, lookAhead))];
    return Array.from(all[0], (_, period) => all.map((values) => values[period]));
  };
  const rows = rowsOf(training).filter(anyKnown);
  let centre = rows[0].map(() => 0);
  // EM starts from each signal being close to its own nearby level.
  let covariance = centre.map((_, one) =>
    centre.map((_, other): number =>
      one === other ? 1 : Math.abs(one - other) === training.length ? 0.9 : 0,
    ),
  );
  for (let step = 0; step < EM_STEPS; step++) {
    const expect = expectation(centre, covariance);
    const sums = centre.map(() => 0);
    const products = centre.map(() => [...sums]);
    for (const row of rows) {
      const { expected, swept } = expect(row);
      for (let one = 0; one < row.length; one++) {
        sums[one] += expected[one];
        for (let other = 0; other < row.length; other++) {
          const unknown = Number.isNaN(row[one]) && Number.isNaN(row[other]);
          products[one][other] += expected[one] * expected[other] + (unknown ? swept[one][other] : 0);
        }
      }
    }
    centre = sums.map((sum) => sum / rows.length);
    covariance = products.map((line, one) =>
      line.map((product, other) => product / rows.length - centre[one] * centre[other]),
    );
  }

  const expect = expectation(centre, covariance);
  // The columns must hold at least one report.
  return (columns: Float64Array[]): Float64Array[] => {
    if (!columns.some((values) => values.includes(NaN))) return columns;
    const given = rowsOf(columns);
    const filled = given.map((row) => (anyKnown(row) ? expect(row).expected : undefined));
    // With no report in reach, the last estimate is held, or joined to the next if that may be seen.
    const first = given.findIndex((row) => anyKnown(row.slice(0, columns.length)));
    let held = filled[first]!;
    let next = 0;
    for (let period = 0; period < filled.length; period++) {
      while (next < filled.length && (next < period || !filled[next])) next++;
      const goal = (lookAhead && filled[next]) || held;
      held = filled[period] ??= held.map(
        (value, column) => value + (goal[column] - value) / (next - period + 1),
      );
    }
    return columns.map((values, column) =>
      values.map((value, period) =>
        Number.isNaN(value)
          ? moments[column].centre + moments[column].spread * filled[period]![column]
          : value,
      ),
    );
  };
}
