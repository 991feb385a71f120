import { dot } from './linear-algebra.ts';

export type Objective = (point: number[]) => { value: number; gradient: number[] };

const MEMORY = 6;
const TOLERANCE = 1e-6;

function addTo(target: number[], times: number, other: number[]): number[] {
  for (let at = 0; at < target.length; at++) target[at] += times * other[at];
  return target;
}

const plus = (base: number[], times: number, other: number[]) => addTo(base.slice(), times, other);

/** The two-loop recursion: the gradient times the inverse Hessian that past steps imply. */
function newtonStep(gradient: number[], history: { move: number[]; change: number[] }[]): number[] {
  const step = gradient.slice();
  const shares = history.map(({ move, change }) => {
    const share = dot(move, step) / dot(move, change);
    addTo(step, -share, change);
    return share;
  });
  const latest = history.at(0);
  const scale = latest
    ? dot(latest.move, latest.change) / dot(latest.change, latest.change)
    : 1 / Math.max(1, Math.sqrt(dot(gradient, gradient)));
  for (let at = 0; at < step.length; at++) step[at] *= scale;
  for (let at = history.length - 1; at >= 0; at--) {
    const { move, change } = history[at];
    addTo(step, shares[at] - dot(change, step) / dot(move, change), move);
  }
  return step;
}

/** Limited-memory BFGS with a backtracking line search. */
export function minimise(objective: Objective, start: number[], mostSteps: number): number[] {
  let point = start;
  let here = objective(point);
  let history: Parameters<typeof newtonStep>[1] = [];
  for (let count = 0; count < mostSteps; count++) {
    const step = newtonStep(here.gradient, history);
    const promised = 1e-4 * dot(step, here.gradient);
    let size = 1;
    let there = objective(plus(point, -size, step));
    while (!(there.value <= here.value - size * promised)) {
      size /= 4;
      if (size < 1e-8) return point;
      there = objective(plus(point, -size, step));
    }
    const move = step.map((value) => -size * value);
    const change = plus(there.gradient, -1, here.gradient);
    if (dot(move, change) > 1e-12) history = [{ move, change }, ...history.slice(0, MEMORY - 1)];
    point = plus(point, 1, move);
    if (here.value - there.value <= TOLERANCE * Math.abs(here.value)) break;
    here = there;
  }
  return point;
}
