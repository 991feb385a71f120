import type { Progress } from '../../domain/job.ts';
import { normalCdf, normalDensity } from './distributions.ts';
import { fitGaussianProcess } from './gaussian-process.ts';
import { randomNormal, type Random } from './random.ts';
import { clamp } from './summaries.ts';

interface SearchOptions {
  dimensions: number;
  trials: number;
  /** The first point tried. */
  start?: number[];
  random: Random;
  progress?: Progress;
}

const RANDOM_TRIALS = 4;
const CANDIDATES = 300;
const NEAR = 0.08;

/** Searches the unit cube, each time trying the candidate of highest expected improvement under a Gaussian process. */
export function minimise(
  objective: (point: number[]) => number,
  { dimensions, trials, start, random, progress }: SearchOptions,
): { best: number[]; values: number[] } {
  const points: number[][] = [];
  const values: number[] = [];
  const anywhere = () => Array.from({ length: dimensions }, random);
  const bestPoint = () => points[values.indexOf(Math.min(...values))];

  function mostPromising(): number[] {
    const posterior = fitGaussianProcess(points, values);
    const [best, lowest] = [bestPoint(), Math.min(...values)];
    const candidates = Array.from({ length: CANDIDATES }, (_, index) => {
      const point = index % 2 ? anywhere() : best.map((at) => clamp(at + NEAR * randomNormal(random), 0, 1));
      const { mean, deviation } = posterior(point);
      const z = (lowest - mean) / deviation;
      return { point, improvement: deviation * (z * normalCdf(z) + normalDensity(z)) };
    });
    return candidates.reduce((one, other) => (other.improvement > one.improvement ? other : one)).point;
  }

  for (let trial = 0; trial < trials; trial++) {
    const point = trial === 0 && start ? start : trial < RANDOM_TRIALS ? anywhere() : mostPromising();
    values.push(objective(point));
    points.push(point);
    progress?.((trial + 1) / trials);
  }
  return { best: bestPoint(), values };
}
