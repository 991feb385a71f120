import { dayOf, type Day } from '../../domain/day.ts';
import { randomNormal, seededRandom, type Random } from '../numerics/random.ts';
import { sum } from '../numerics/summaries.ts';
import { areNeighbours, COLUMNS, DISTRICTS } from './districts.ts';

const WEEKS = 130;
const LAST_WEEK_END = dayOf(2025, 6, 8);

export interface SimulatedWeek {
  district: string;
  population: number;
  weekEnd: Day;
  rain: number;
  cases: number;
  deaths: number;
  admissions: number;
  /** In use at the end of the week. */
  beds: number;
  tests: number;
}

/** Exact by Knuth's method for a small mean, and by the normal approximation for a large one. */
function randomPoisson(random: Random, mean: number): number {
  if (mean > 40) return Math.max(0, Math.round(mean + Math.sqrt(mean) * randomNormal(random)));
  let count = 0;
  for (let product = random(); product > Math.exp(-mean); product *= random()) count++;
  return count;
}

/**
 * A simulated waterborne epidemic. Each week's cases come from those of the last two weeks, in the district and next
 * door. Rain three weeks earlier raises transmission, and immunity, which wanes, lowers it.
 */
export function simulateOutbreak(seed: number): SimulatedWeek[] {
  const random = seededRandom(seed, 'outbreak');
  const careRandom = seededRandom(seed, 'care');
  const districts = DISTRICTS.map(([name, population]) => ({
    name,
    population,
    immune: 0.1,
    beds: 0,
    cases: [population / 20_000, population / 20_000],
    rain: [10, 10, 10],
  }));
  const weeks: SimulatedWeek[] = [];
  for (let week = 0; week < WEEKS; week++) {
    const weekEnd = LAST_WEEK_END - 7 * (WEEKS - 1 - week);
    const infectious = districts.map(
      ({ cases, population }) => (0.7 * cases.at(-1)! + 0.3 * cases.at(-2)!) / population,
    );
    const weather = 0.25 * randomNormal(random);
    districts.forEach((district, index) => {
      // The rains cross the country from west to east.
      const season = Math.cos(
        (2 * Math.PI * (weekEnd - dayOf(2025, 5, 1) - 18 * (index % COLUMNS))) / 365.25,
      );
      const rain = 14 * Math.exp(1.2 * season + weather + 0.25 * randomNormal(random));
      const nextDoor = infectious.filter((_, other) => areNeighbours(index, other));
      const fromNextDoor = nextDoor.length > 0 ? sum(nextDoor) / nextDoor.length : infectious[index];
      const exposure = 0.92 * infectious[index] + 0.08 * fromNextDoor;
      const reproduction = 1.08 * (district.rain.at(-3)! / 14) ** 0.2 * (1 - district.immune);
      const expected =
        district.population * (reproduction * exposure + 1e-5) * Math.exp(0.07 * randomNormal(random));
      const cases = randomPoisson(random, expected);
      // Most infections are mild and go unreported.
      district.immune = Math.min(0.9, 0.975 * district.immune + (15 * cases) / district.population);
      district.cases.push(cases);
      district.rain.push(rain);
      const deaths = randomPoisson(random, 0.012 * cases);
      const { name, population } = district;
      const admissions = randomPoisson(careRandom, 0.1 * cases + 0.05 * district.cases.at(-2)!);
      const beds = Math.round(0.35 * district.beds + 0.6 * admissions);
      district.beds = beds;
      // Testing rises more slowly than cases, so a larger share is positive at a peak.
      const tests = cases + randomPoisson(careRandom, population / 2000 + 1.5 * cases);
      weeks.push({ district: name, population, weekEnd, rain, cases, deaths, admissions, beds, tests });
    });
  }
  return weeks;
}
