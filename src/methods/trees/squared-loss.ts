import type { Loss } from './loss.ts';
import type { Sample } from './sample.ts';
import { shrink, type TreeSettings } from './settings.ts';

/** Half the squared error. A leaf's value is T(G) / (H + λ), where T shrinks by α (Chen and Guestrin 2016). */
export function squaredLoss(
  { target, weights, trainingRows }: Sample,
  { rate, lambda, alpha }: TreeSettings,
): Loss {
  let total = 0;
  let totalWeight = 0;
  for (let row = 0; row < trainingRows; row++) {
    total += weights[row] * target[row];
    totalWeight += weights[row];
  }
  const mean = total / totalWeight;
  const residuals = target.map((value) => value - mean);
  const gradients = new Float64Array(trainingRows);

  return {
    base: [mean],
    gradients() {
      for (let row = 0; row < trainingRows; row++) gradients[row] = weights[row] * residuals[row];
      return gradients;
    },
    fitLeaf(order, { start, end, otherStart, otherEnd }, cover, values) {
      let gradient = 0;
      for (let at = start; at < end; at++) gradient += gradients[order[at]];
      const value = (rate * shrink(gradient, alpha)) / (cover + lambda) || 0;
      for (let at = start; at < end; at++) residuals[order[at]] -= value;
      for (let at = otherStart; at < otherEnd; at++) residuals[order[at]] -= value;
      values.push(value);
    },
    validationLoss() {
      let loss = 0;
      for (let row = trainingRows; row < target.length; row++)
        loss += (weights[row] * residuals[row] ** 2) / 2;
      return loss;
    },
  };
}
