import { clamp, median, sum } from '../numerics/summaries.ts';
import type { Course, Dynamics } from './dynamics.ts';

const RECENT_PERIODS = 26;
/** On the log scale, a fall of about 30% beyond what was expected. Epidemics do turn by less. */
const LEAST_SHORTFALL = 0.35;
/** In medians of the area's earlier surprises: about four standard deviations. */
const UNUSUAL = 6;
/** Stands in for the surprises that a short history has not yet shown. */
const PRIOR_SURPRISES = [0.1, 0.1];
const LEAST_SHARE_OF_PLACES = 1 / 3;

interface Surprise {
  place: number;
  /** The log change, less any decline that was already under way. */
  size: number;
  weight: number;
}

const reported = ({ log, spike }: Course, time: number) => log[time] + spike[time];

function surprisesAt({ history, courses, common }: Dynamics, time: number): Surprise[] {
  const decline = Math.min(0, common.log[time - 1] - common.log[time - 2] || 0);
  return history.places.flatMap(({ values }, place) => {
    // After a backlog, a return to the level before it is no surprise.
    const before = Math.min(courses[place].log[time - 1], reported(courses[place], time - 1));
    const weight = values[time - 1] / (values[time - 1] + 20);
    const size = reported(courses[place], time) - before - decline;
    return weight > 0 && !Number.isNaN(values[time]) ? [{ place, size, weight }] : [];
  });
}

const weightOf = (surprises: Surprise[]) => sum(surprises.map(({ weight }) => weight));
const meanSize = (surprises: Surprise[]) =>
  sum(surprises.map(({ size, weight }) => weight * clamp(size, -2, 2))) / weightOf(surprises);

/**
 * By place, how far the last report seems to fall short, as a negative log ratio. It is empty unless many places fell
 * at once, and by far more than the area has lately moved: late reports do that, and epidemics seldom do.
 */
export function shortfallsOf(dynamics: Dynamics): Map<number, number> {
  const last = dynamics.history.length - 1;
  const earlier = [...PRIOR_SURPRISES];
  for (let time = Math.max(1, last - RECENT_PERIODS); time < last; time++)
    earlier.push(Math.abs(meanSize(surprisesAt(dynamics, time))));
  const latest = surprisesAt(dynamics, last);
  const fallen = latest.filter(({ size }) => size < -LEAST_SHORTFALL);
  const incomplete =
    meanSize(latest) < -Math.max(LEAST_SHORTFALL, UNUSUAL * median(earlier.filter(Number.isFinite))) &&
    weightOf(fallen) >= LEAST_SHARE_OF_PLACES * weightOf(latest);
  return new Map(incomplete ? fallen.map(({ place, size }) => [place, size]) : []);
}
