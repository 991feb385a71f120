// Regressions of the series on its own past.
import { scratch } from './buffers.ts';
import { type Calculator, range } from './calculator.ts';
import { LeastSquares } from './least-squares.ts';
import { unitRootPValue } from './probabilities.ts';
import { varianceOf } from './sample.ts';

const ORDER = 10;
const matrixSpace = scratch();

const autoregression: Calculator = {
  features: range(0, ORDER).map((lag) => [
    `ar_coefficient__coeff_${lag}__k_${ORDER}`,
    lag === 0 ? 'Baseline of {} apart from carry-over' : `Carry-over in {} (lag ${lag})`,
  ]),
  fill({ values, length }, out, at) {
    const rows = length - ORDER;
    if (rows < ORDER + 1) {
      // tsfresh reports the last coefficient of a model that it cannot fit as zero.
      out.fill(NaN, at, at + ORDER);
      out[at + ORDER] = 0;
      return;
    }
    const matrix = matrixSpace(rows * (ORDER + 2)).fill(1, 0, rows);
    for (let row = 0; row < rows; row++) {
      for (let lag = 1; lag <= ORDER; lag++) matrix[lag * rows + row] = values[ORDER + row - lag];
      matrix[(ORDER + 1) * rows + row] = values[ORDER + row];
    }
    out.set(new LeastSquares(matrix, rows, ORDER + 1).solve().coefficients, at);
  },
};

/** Regresses each step on the level before it, a constant and `lags` earlier steps, in that order. */
function regressSteps(values: Float64Array, lags: number) {
  const rows = values.length - 1 - lags;
  const matrix = matrixSpace(rows * (lags + 3));
  for (let row = 0; row < rows; row++) {
    const before = lags + row;
    matrix[row] = values[before];
    for (let lag = 1; lag <= lags; lag++)
      matrix[(lag + 1) * rows + row] = values[before + 1 - lag] - values[before - lag];
    matrix[(lags + 2) * rows + row] = values[before + 1] - values[before];
  }
  // statsmodels adds no constant when a predictor already is one; a column of zeros has no effect.
  let hasConstant = false;
  for (let column = 0; column < lags + 2 && !hasConstant; column++) {
    const start = column * rows;
    if (column !== 1 && matrix[start] !== 0 && matrix[start] === matrix[start + rows - 1])
      hasConstant = varianceOf(matrix, start, start + rows) === 0;
  }
  matrix.fill(hasConstant ? 0 : 1, rows, 2 * rows);
  return { fit: new LeastSquares(matrix, rows, lags + 2), rows };
}

/** The number of earlier steps with the least AIC, all judged on the same rows. */
function chooseLags(values: Float64Array, most: number): number {
  const { fit, rows } = regressSteps(values, most);
  let best = 0;
  let least = Infinity;
  for (let lags = 0; lags <= most; lags++) {
    const criterion = rows * Math.log(fit.residualSquares(lags + 2)) + 2 * fit.rank(lags + 2);
    if (criterion < least) {
      least = criterion;
      best = lags;
    }
  }
  return best;
}

const dickeyFuller: Calculator = {
  features: [
    ['teststat', 'Tendency of {} to drift (Dickey-Fuller statistic)'],
    ['pvalue', 'Tendency of {} to drift (Dickey-Fuller p-value)'],
    ['usedlag', 'Length of memory in changes of {}'],
  ].map(([result, phrase]) => [`augmented_dickey_fuller__attr_"${result}"__autolag_"AIC"`, phrase]),
  fill({ values, length, minimum, maximum }, out, at) {
    // Schwert's rule, held to what the window can support.
    const most = Math.min(Math.ceil(12 * (length / 100) ** 0.25), Math.floor(length / 2) - 2);
    if (most < 0 || minimum === maximum) {
      out.fill(NaN, at, at + 3);
      return;
    }
    const lags = chooseLags(values, most);
    const { fit, rows } = regressSteps(values, lags);
    const { coefficients, firstVariance } = fit.solve();
    const noise = fit.residualSquares(lags + 2) / (rows - fit.rank(lags + 2));
    // An exact fit leaves nothing to test against.
    out[at] = noise === 0 ? NaN : coefficients[0] / Math.sqrt(noise * firstVariance);
    out[at + 1] = unitRootPValue(out[at]);
    out[at + 2] = lags;
  },
};

export const AUTOREGRESSION: Calculator[] = [autoregression, dickeyFuller];
