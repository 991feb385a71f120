import { marksOf, upTo, type Division, type Panel } from './panel.ts';
import { logitOf } from './pooled.ts';

/** How much of its weight a week keeps with each further week of distance. */
const MEMORIES = [0.4, 0.8, 0.97];
const REACH = 52;

/**
 * A cell's inputs from other cells' records, by label. While fitting only training cells are visible, so that no test
 * record shapes the weights. A prediction also sees every earlier week.
 */
export function historyInputs(panel: Panel, { train, hindsight }: Division, stage: 'fit' | 'predict') {
  const [weeks, labels] = [panel.weeks.length, panel.labels.length];
  const trained = new Uint8Array(panel.tracked.length);
  const prevalence = new Float64Array(labels).fill(0.5 / (train.length + 1));
  for (const cell of train) {
    trained[cell] = 1;
    marksOf(panel, cell).forEach((mark, label) => (prevalence[label] += mark / (train.length + 1)));
  }
  const earlier = stage === 'fit' ? trained : panel.tracked;
  const peers = new Set(train.map((cell) => Math.floor(cell / weeks)));
  const tally = (visible: Uint8Array) =>
    upTo(weeks).map((week) => {
      const cells = [...peers].map((place) => place * weeks + week).filter((cell) => visible[cell]);
      const sums = upTo(labels).map((label) =>
        cells.reduce((sum, cell) => sum + panel.recorded[cell * labels + label], 0),
      );
      return { count: cells.length, sums };
    });
  const [before, beside] = [tally(earlier), tally(trained)];
  const meanOf = (rates: number[]) => rates.reduce((sum, rate) => sum + rate, 0) / labels;

  /** Rates in all other places about this week. */
  function worldRates(cell: number): number[] {
    const week = cell % weeks;
    const own = hindsight ? trained[cell] : 0;
    const sums = Array.from(prevalence, (rate, label) => rate - own * marksOf(panel, cell)[label]);
    let count = 1 - own;
    for (let other = Math.max(0, week - 4); other < Math.min(weeks, hindsight ? week + 4 : week); other++) {
      const [source, weight] = [(other < week ? before : beside)[other], 0.4 ** Math.abs(week - other)];
      count += weight * source.count;
      source.sums.forEach((sum, label) => (sums[label] += weight * sum));
    }
    return sums.map((sum) => Math.max(0, sum) / count);
  }

  function placeRates(cell: number, memory: number, prior: number[]): number[] {
    const week = cell % weeks;
    const sums = [...prior];
    let count = 1;
    for (let gap = -Math.min(week, REACH); gap < (hindsight ? Math.min(REACH, weeks - week) : 0); gap++) {
      if (gap === 0 || !(gap < 0 ? earlier : trained)[cell + gap]) continue;
      const weight = memory ** (Math.abs(gap) - 1);
      count += weight;
      for (let label = 0; label < labels; label++)
        sums[label] += weight * panel.recorded[(cell + gap) * labels + label];
    }
    return sums.map((sum) => sum / count);
  }

  const softened = (rate: number) => logitOf(0.02 + 0.96 * rate);
  return (cell: number): number[][] => {
    const world = worldRates(cell);
    const rates = [world, ...MEMORIES.map((memory) => placeRates(cell, memory, world))];
    const activity = rates.map((own) => softened(meanOf(own)));
    return upTo(labels).map((label) => [
      logitOf(prevalence[label]),
      ...rates.map((own) => softened(own[label])),
      ...activity,
    ]);
  };
}
