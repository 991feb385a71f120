import { mean } from '../numerics/summaries.ts';
import { risesOf, type Dynamics } from './dynamics.ts';
import type { Moment } from './examples.ts';

/** The level per head, or the level itself unless every place has a population. */
export function logRate({ history, courses }: Dynamics, { place, time }: Moment): number {
  const people = history.populated ? history.places[place].series.population! : 1;
  return courses[place].log[time] - Math.log(people);
}

/** The neighbours' mean growth and how far their level lies above the place's: NaN for an island, nothing without a map. */
export function surroundingsOf(dynamics: Dynamics, moment: Moment): number[] {
  const { history, courses } = dynamics;
  if (!history.mapped) return [];
  const { time } = moment;
  const reporting = history.places[moment.place].neighbours.filter(
    (place) => !Number.isNaN(courses[place].log[time]),
  );
  return [
    mean(reporting.map((place) => risesOf(courses[place], time)[1])),
    mean(reporting.map((place) => logRate(dynamics, { place, time }))) - logRate(dynamics, moment),
  ];
}
