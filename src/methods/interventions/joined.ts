import { fitLogistic, logitsOf, sigmoid, type SparseRows } from '../numerics/logistic.ts';
import { historyInputs } from './history.ts';
import { marksOf, upTo, type Division, type News, type Panel } from './panel.ts';
import { textInputs } from './reading.ts';

const PENALTY = 10;
/** Each label's own weights enter at this scale, so they stay near those that all labels share. */
const OWN_SCALE = 0.3;

/** The last week's cases, and their growth on the week before. */
function caseInputs({ cases, weeks }: Panel, cell: number): number[] {
  if (!cases) return [];
  const [last, before] = [1, 2].map((lag) =>
    cell % weeks.length < lag ? NaN : Math.log1p(Math.max(0, cases[cell - lag])),
  );
  return [Number(last >= 0), last / 4 || 0, last - before || 0];
}

/**
 * One logistic regression over all labels on history, country and, given news, text. With a `lead` of 1 it uses nothing of
 * the week itself, and adds case counts. Gives the test cells' probabilities by label.
 */
export function predictJoined(
  panel: Panel,
  news: News | undefined,
  division: Division,
  lead: 0 | 1 = 0,
): Float64Array[] {
  const labels = panel.labels.length;
  const text = news && textInputs(panel, news, division, lead);
  const inputsOf = (cells: number[], stage: 'fit' | 'predict') => {
    const history = historyInputs(panel, division, stage);
    return cells.flatMap((cell) => {
      const [read, cases] = [text?.(cell), lead ? caseInputs(panel, cell) : []];
      return history(cell).map((own, label) => [1, ...own, ...(read?.[label] ?? []), ...cases]);
    });
  };
  const rowsOf = (inputs: number[][]): SparseRows => {
    const count = inputs[0]?.length ?? 0;
    const ids = new Int32Array(2 * count * inputs.length);
    const values = new Float32Array(ids.length);
    inputs.forEach((own, row) =>
      own.forEach((value, input) => {
        const at = 2 * (row * count + input);
        ids[at] = input;
        ids[at + 1] = ((row % labels) + 1) * count + input;
        values[at] = value;
        values[at + 1] = OWN_SCALE * value;
      }),
    );
    return {
      width: (labels + 1) * count,
      offsets: new Int32Array(inputs.length + 1).map((_, row) => 2 * count * row),
      ids,
      values,
    };
  };
  const marks = division.train.flatMap((cell) => [...marksOf(panel, cell)]);
  const model = fitLogistic(rowsOf(inputsOf(division.train, 'fit')), marks, { penalty: PENALTY });
  const probabilities = logitsOf(rowsOf(inputsOf(division.test, 'predict')), model).map(sigmoid);
  return upTo(division.test.length).map((row) => probabilities.subarray(row * labels, (row + 1) * labels));
}
