import type { TopicView } from '../../domain/topic-views.ts';
import { compareNames } from '../../domain/words.ts';
import { chartColours } from '../charts/theme.ts';

export interface ThemeGroup {
  /** Empty while no topic has a theme. */
  title: string;
  colour: string;
  members: TopicView[];
}

/** Themes by name, then topics without one, then noise. Few colours stay apart for every eye, so a name always goes with them. */
export function groupByTheme(topics: TopicView[]): ThemeGroup[] {
  const { series, muted, axis } = chartColours.value;
  const subjects = topics.filter(({ noise }) => !noise);
  const themes = [...new Set(subjects.map(({ theme }) => theme).filter(Boolean))].sort(compareNames);
  const within = (theme: string) => subjects.filter((topic) => topic.theme === theme);
  return [
    ...themes.map((title, at) => ({ title, colour: series[at % series.length], members: within(title) })),
    themes.length > 0
      ? { title: 'No theme yet', colour: muted, members: within('') }
      : { title: '', colour: series[0], members: subjects },
    { title: 'Noise', colour: axis, members: topics.filter(({ noise }) => noise) },
  ].filter(({ members }) => members.length > 0);
}
