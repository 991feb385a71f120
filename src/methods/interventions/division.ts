import type { Day } from '../../domain/day.ts';
import type { Random } from '../numerics/random.ts';
import { cellsOf, marksOf, type Division, type News, type Panel } from './panel.ts';

export const hasChange = (panel: Panel, cell: number) => marksOf(panel, cell).includes(1);

export function randomDivision(panel: Panel, random: Random): Division {
  const cells = cellsOf(panel).filter((cell) => panel.tracked[cell]);
  const drawn = cells.map((cell) => [random(), cell]).sort(([one], [other]) => one - other);
  const test = new Set(drawn.slice(0, drawn.length / 2).map(([, cell]) => cell));
  return {
    train: cells.filter((cell) => !test.has(cell)),
    test: cells.filter((cell) => test.has(cell)),
    hindsight: true,
  };
}

/** A place is learnt from only if it would be in the panel without the later data: it had a record, and was listed or had news. */
export function forwardDivision(panel: Panel, news: News | undefined, firstTestWeek: Day): Division {
  const weeks = panel.weeks.length;
  const cells = cellsOf(panel).filter((cell) => panel.tracked[cell]);
  const isEarly = (cell: number) => panel.weeks[cell % weeks] < firstTestWeek;
  const early = cells.filter(isEarly);
  const placeOf = (cell: number) => Math.floor(cell / weeks);
  const recorded = new Set(early.filter((cell) => hasChange(panel, cell)).map(placeOf));
  const reported = new Set(
    early.filter((cell) => panel.isListed || !news || news.articles[cell].length > 0).map(placeOf),
  );
  return {
    train: early.filter(
      (cell) => recorded.has(placeOf(cell)) && (reported.size === 0 || reported.has(placeOf(cell))),
    ),
    test: cells.filter((cell) => !isEarly(cell)),
    hindsight: false,
  };
}

/** Near-duplicates stay on the side where they first appeared, and labels on the test part's articles are dropped. */
export function keepSidesApart(panel: Panel, news: News, { test, hindsight }: Division): News {
  const weeks = panel.weeks.length;
  const tested = new Set(test);
  const sides = new Map<number, boolean>();
  for (const cell of cellsOf(panel).sort((one, other) => (one % weeks) - (other % weeks)))
    for (const { group } of news.articles[cell]) if (!sides.has(group)) sides.set(group, tested.has(cell));
  const keys = new Set(
    test.map((cell) => `${panel.places[Math.floor(cell / weeks)].id}/${panel.weeks[cell % weeks]}`),
  );
  return {
    ...news,
    articles: news.articles.map((own, cell) =>
      own.filter(({ group }) => sides.get(group) === tested.has(cell)),
    ),
    // In a forward split, later articles were never loaded as labelled, and later copies of earlier ones were just dropped.
    labelled: news.labelled.filter(
      ({ appearances }) =>
        !hindsight || appearances.every(({ placeId, week }) => !keys.has(`${placeId}/${week}`)),
    ),
  };
}
