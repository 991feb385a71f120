import type { Day } from '../../domain/day.ts';
import type { DocumentRecord } from '../../domain/document.ts';
import { seededRandom, type Random } from '../numerics/random.ts';
import { sum } from '../numerics/summaries.ts';
import { SUBJECTS, type Subject } from './news-subjects.ts';
import type { SimulatedWeek } from './outbreak.ts';

export interface SimulatedArticle extends DocumentRecord {
  day: Day;
  place: string;
  /** Indices into SUBJECTS: that of the headline and most sentences, and that of the others, which may be the same. */
  subjects: [main: number, other: number];
  /** The groups of public-health measures that the text reports. */
  measures: string[];
}

export interface NewsSettings {
  documents: number;
  places: readonly string[];
  /** The last day of each week, in order. */
  weeks: readonly Day[];
  seed: number;
  /** The outbreak's strength from 0 to 1, [place][week]. By default each place has one wave, later in later places. */
  intensity?: number[][];
}

const pick = <Item>(random: Random, items: readonly Item[]) => items[Math.floor(random() * items.length)];

function pickWeighted(random: Random, weights: number[]): number {
  let rest = random() * sum(weights);
  return Math.max(
    0,
    weights.findIndex((weight) => (rest -= weight) < 0),
  );
}

function waves(places: number, weeks: number): number[][] {
  return Array.from({ length: places }, (_, place) => {
    const peak = weeks * (0.2 + (0.6 * (place + 0.5)) / places);
    return Array.from({ length: weeks }, (_, week) => Math.exp(-(((week - peak) / (0.2 * weeks)) ** 2)));
  });
}

function fill(random: Random, template: string, place: string): string {
  return template.replace(/\{(.+?)\}/g, (_, slot: string) => {
    if (slot === 'place') return place;
    return slot === 'number' ? String(12 + Math.floor(random() * 300)) : pick(random, slot.split('|'));
  });
}

function someSentences(random: Random, { sentences }: Subject, count: number): string[] {
  const left = [...sentences];
  return Array.from({ length: count }, () => left.splice(Math.floor(random() * left.length), 1)[0]);
}

/** Simulated articles in order of week, spread evenly over weeks. Subjects and measures follow each place's outbreak. */
export function* simulateNews(settings: NewsSettings): Generator<SimulatedArticle> {
  const { documents, places, weeks, seed, intensity = waves(places.length, weeks.length) } = settings;
  const random = seededRandom(seed, 'news');
  for (let index = 0; index < documents; index++) {
    const week = Math.floor((index * weeks.length) / documents);
    const place = index % places.length;
    const strengths = SUBJECTS.map(({ delay }) => intensity[place][Math.max(0, week - delay)]);
    const weights = SUBJECTS.map(
      ({ weight: [calm, peak] }, subject) => calm + (peak - calm) * strengths[subject],
    );
    const [main, other] = [pickWeighted(random, weights), pickWeighted(random, weights)];
    const measures = Object.entries(SUBJECTS[main].measures).filter(
      () => random() < 0.05 + 0.55 * strengths[main],
    );
    const body = [
      ...measures.map(([, sentence]) => sentence),
      ...someSentences(random, SUBJECTS[main], 4 + Math.floor(random() * 2)),
      ...(other === main ? [] : someSentences(random, SUBJECTS[other], 1 + Math.floor(random() * 2))),
    ];
    yield {
      givenId: `simulated-${index + 1}`,
      text: fill(random, `${pick(random, SUBJECTS[main].headlines)}\n${body.join(' ')}`, places[place]),
      day: weeks[week] - Math.floor(random() * 7),
      place: places[place],
      subjects: [main, other],
      measures: measures.map(([group]) => group),
    };
  }
}

/** More than half the outbreak, so that topics can be learnt before a comparison's usual first date. */
const WEEKS_OF_NEWS = 78;
/** In one district, at its worst. A calm week has the share below. */
const ARTICLES_A_WEEK = 4;
const CALM_SHARE = 0.3;

/** The news of a simulated outbreak's later weeks. A district's strength is its cases over those of its worst week. */
export function simulateOutbreakNews(outbreak: SimulatedWeek[], seed: number): SimulatedArticle[] {
  const weeks = [...new Set(outbreak.map(({ weekEnd }) => weekEnd))].slice(-WEEKS_OF_NEWS);
  const places = [...new Set(outbreak.map(({ district }) => district))];
  const intensity = places.map((place) => {
    const cases = outbreak
      .filter(({ district, weekEnd }) => district === place && weekEnd >= weeks[0])
      .map((week) => week.cases);
    const worst = Math.max(1, ...cases);
    return cases.map((count) => count / worst);
  });
  // Counts close on a Sunday, which opens a week of news: ending a day sooner keeps the last such week whole.
  const saturdays = weeks.map((weekEnd) => weekEnd - 1);
  const documents = ARTICLES_A_WEEK * places.length * weeks.length;
  const random = seededRandom(seed, 'coverage');
  return [...simulateNews({ documents, places, weeks: saturdays, seed, intensity })].filter(
    ({ place, day }) => {
      const strength = intensity[places.indexOf(place)][saturdays.findIndex((saturday) => saturday >= day)];
      return random() < CALM_SHARE + (1 - CALM_SHARE) * strength;
    },
  );
}
