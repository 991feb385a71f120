import { formatDay } from '../../domain/day.ts';
import { topicTitle, type TopicCoursesView, type TopicView } from '../../domain/topic-views.ts';
import type { ChartTable } from '../charts/option.ts';

/** In place of an index into the courses' places. */
export const ALL_PLACES = -1;

/** A topic's share of each week, in percent. A week without documents is unknown. */
export function courseOf(courses: TopicCoursesView, topic: number, place = ALL_PLACES): (number | null)[] {
  return courses.weeks.map((_, week) => {
    const cell = place * courses.weeks.length + week;
    if (place !== ALL_PLACES && !courses.documents[cell]) return null;
    const share =
      place === ALL_PLACES
        ? courses.overall[week * courses.topics + topic - 1]
        : courses.shares[cell * courses.topics + topic - 1];
    return Number.isNaN(share) ? null : 100 * share;
  });
}

export function courseTable(courses: TopicCoursesView, topics: TopicView[], place = ALL_PLACES): ChartTable {
  const columns = topics.map(({ id }) => courseOf(courses, id, place));
  return {
    headers: ['Week ending', ...topics.map((topic) => `${topicTitle(topic)} (%)`)],
    rows: courses.weeks.map((day, week) => [formatDay(day), ...columns.map((column) => column[week])]),
  };
}
