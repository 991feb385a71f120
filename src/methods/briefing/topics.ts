import { describeDay } from '../../domain/day.ts';
import { topicTitle, type TopicCoursesView, type TopicView } from '../../domain/topic-views.ts';
import { formatPercent, listed } from '../../domain/words.ts';
import { mean } from '../numerics/summaries.ts';

const RECENT_WEEKS = 2;
const USUAL_WEEKS = 8;
const FEWEST_USUAL_WEEKS = 3;
/** A rise is at least this share of the news, and this many standard deviations of the usual weeks' shares. */
const SMALLEST_RISE = 0.02;
const DEVIATIONS = 2;
const MOST_NAMED = 3;

/** The topics that rose in the last weeks, in words. Undefined with too few weeks of news to tell. */
export function describeRisingTopics(
  { weeks, overall, topics: count }: Pick<TopicCoursesView, 'weeks' | 'overall' | 'topics'>,
  topics: readonly TopicView[],
): string | undefined {
  const withNews = (from: number, to?: number) =>
    [...weeks.keys()].slice(from, to).filter((week) => !Number.isNaN(overall[week * count]));
  const recent = withNews(-RECENT_WEEKS);
  const earlier = withNews(-RECENT_WEEKS - USUAL_WEEKS, -RECENT_WEEKS);
  if (recent.length === 0 || earlier.length < FEWEST_USUAL_WEEKS) return undefined;
  const risen = topics
    .filter(({ noise }) => !noise)
    .flatMap((topic) => {
      const shareIn = (week: number) => overall[week * count + topic.id - 1];
      const [now, usual] = [mean(recent.map(shareIn)), mean(earlier.map(shareIn))];
      const deviation = Math.sqrt(mean(earlier.map((week) => (shareIn(week) - usual) ** 2)));
      return now - usual >= Math.max(SMALLEST_RISE, DEVIATIONS * deviation) ? { topic, now, usual } : [];
    })
    .sort((one, other) => other.now - other.usual - (one.now - one.usual))
    .map(
      ({ topic, now, usual }) => `“${topicTitle(topic)}” (${formatPercent(usual)} to ${formatPercent(now)})`,
    );
  const when = `In the ${RECENT_WEEKS} weeks to ${describeDay(weeks.at(-1)!)}`;
  return risen.length > 0
    ? `${when}, more of the news was about ${listed(risen, MOST_NAMED + 1)}.`
    : `${when}, no topic rose clearly above its usual share of the news.`;
}
