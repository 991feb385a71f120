// Straight lines through the values, and through summaries of blocks of them.
import { clamp } from '../numerics/summaries.ts';
import { scratch } from './buffers.ts';
import type { Calculator } from './calculator.ts';
import { correlationPValue } from './probabilities.ts';
import { meanOf, varianceOf } from './sample.ts';

const LINE = [
  ['rvalue', 'Steadiness of the trend in'],
  ['intercept', 'Starting level of the trend in'],
  ['slope', 'Slope of'],
  ['stderr', 'Uncertainty of the slope of'],
];
const blockSpace = scratch();

/** Regresses the values on 0, 1, 2, … and writes the results in the order of `LINE`. */
function fitLine(values: Float64Array, out: Float64Array, at: number): void {
  const { length } = values;
  const mean = meanOf(values, 0, length);
  const middle = (length - 1) / 2;
  const timeSquares = (length * (length * length - 1)) / 12;
  let product = 0;
  let squares = 0;
  for (let index = 0; index < length; index++) {
    product += (index - middle) * (values[index] - mean);
    squares += (values[index] - mean) ** 2;
  }
  const correlation = clamp(product / Math.sqrt(timeSquares * squares), -1, 1);
  const slope = product / timeSquares;
  out[at] = correlation;
  out[at + 1] = mean - slope * middle;
  out[at + 2] = slope;
  out[at + 3] = length < 3 ? NaN : Math.sqrt(((1 - correlation ** 2) * squares) / timeSquares / (length - 2));
}

const trend: Calculator = {
  features: [...LINE, ['pvalue', 'P-value of the trend in']].map(([result, phrase]) => [
    `linear_trend__attr_"${result}"`,
    `${phrase} {}`,
  ]),
  fill({ values, length }, out, at) {
    fitLine(values, out, at);
    out[at + LINE.length] = length < 3 ? NaN : correlationPValue(out[at], length - 2);
  },
};

type Summary = (values: Float64Array, start: number, end: number) => number;

function extremeOf(side: 1 | -1): Summary {
  return (values, start, end) => {
    let extreme = -Infinity;
    for (let index = start; index < end; index++) extreme = Math.max(extreme, side * values[index]);
    return side * extreme;
  };
}

function blockTrend(size: number, name: string, word: string, summary: Summary): Calculator {
  return {
    features: LINE.map(([result, phrase]) => [
      `agg_linear_trend__attr_"${result}"__chunk_len_${size}__f_agg_"${name}"`,
      `${phrase} {} (${word} of each ${size} values)`,
    ]),
    fill({ values, length }, out, at) {
      // One block gives no line: every result is 0/0.
      const blocks = blockSpace(Math.ceil(length / size));
      for (let block = 0; block < blocks.length; block++)
        blocks[block] = summary(values, block * size, Math.min(length, (block + 1) * size));
      fitLine(blocks, out, at);
    },
  };
}

export const TRENDS: Calculator[] = [
  trend,
  ...[5, 10, 50].flatMap((size) => [
    blockTrend(size, 'max', 'highest', extremeOf(1)),
    blockTrend(size, 'min', 'lowest', extremeOf(-1)),
    blockTrend(size, 'mean', 'average', meanOf),
    blockTrend(size, 'var', 'variance', varianceOf),
  ]),
];
