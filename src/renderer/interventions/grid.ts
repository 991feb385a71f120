import { describeDay, type Day } from '../../domain/day.ts';
import type { InterventionTimeline } from '../../domain/interventions.ts';
import { counted, formatPercent } from '../../domain/words.ts';
import type { MapClass } from '../../domain/map.ts';

/** Indices into a grid's places and weeks. */
export interface Cursor {
  place: number;
  week: number;
}

/** A timeline for one label, with the predicted week as its last column. */
export interface Grid {
  label: string;
  places: InterventionTimeline['places'];
  weeks: Day[];
  /** The index of the predicted week; -1 without one. */
  nextWeek: number;
  /** A past week without news has no `chance`, so that silence never reads as "no measure". */
  cellAt(cursor: Cursor): { chance: number | null; documents: number; recorded: boolean };
}

// ColorBrewer's YlOrBr, as on the other maps.
export const CHANCES: MapClass[] = [
  { from: 0, label: 'Under 10%: no sign', colour: '#fff7bc' },
  { from: 0.1, label: '10 to 25%', colour: '#fee391' },
  { from: 0.25, label: '25 to 50%', colour: '#fe9929' },
  { from: 0.5, label: '50 to 75%: likely', colour: '#cc4c02' },
  { from: 0.75, label: '75% or more', colour: '#772a06' },
];

export function gridOf(timeline: InterventionTimeline, label: string): Grid {
  const { labels, places, weeks, next, probabilities, documents, recorded } = timeline;
  const column = labels.indexOf(label);
  const known = (probability: number) => (Number.isNaN(probability) ? null : probability);
  return {
    label,
    places,
    weeks: next ? [...weeks, next.week] : weeks,
    nextWeek: next ? weeks.length : -1,
    cellAt({ place, week }) {
      if (next && week === weeks.length)
        return {
          chance: known(next.probabilities[place * labels.length + column]),
          documents: 0,
          recorded: false,
        };
      const cell = place * weeks.length + week;
      const at = cell * labels.length + column;
      return {
        chance: documents[cell] || timeline.model === 'no-text' ? known(probabilities[at]) : null,
        documents: documents[cell],
        recorded: recorded[at] === 1,
      };
    },
  };
}

/** The label and place with the highest chance in the latest week, which is what the finding speaks of. */
export function leadingCell(timeline: InterventionTimeline): { label: string; cursor: Cursor } {
  const week = timeline.weeks.length - 1;
  let leader = { label: timeline.labels[0], cursor: { place: 0, week }, chance: -1 };
  for (const label of timeline.labels) {
    const grid = gridOf(timeline, label);
    for (const place of grid.places.keys()) {
      const { chance } = grid.cellAt({ place, week });
      if (chance !== null && chance > leader.chance) leader = { label, cursor: { place, week }, chance };
    }
  }
  return leader;
}

export function describeWeek(grid: Grid, week: number): string {
  return `${week === grid.nextWeek ? 'next week,' : 'the week'} to ${describeDay(grid.weeks[week])}`;
}

/** The place and week, then what is known of them, a sentence each. */
export function describeCell(grid: Grid, cursor: Cursor): string[] {
  const { chance, documents, recorded } = grid.cellAt(cursor);
  const basis = cursor.week === grid.nextWeek ? 'predicted' : `with ${counted(documents, 'article')}`;
  const unknown = documents ? 'No estimate' : 'No news, which does not mean no measure';
  return [
    `${grid.places[cursor.place].name}, ${describeWeek(grid, cursor.week)}`,
    chance === null ? unknown : `${formatPercent(chance)} chance of a change, ${basis}`,
    ...(recorded ? ['A change was recorded'] : []),
  ];
}
