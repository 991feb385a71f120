import { useRouter } from 'vue-router';
import { SCREENS, type Screen } from '../../domain/briefing.ts';
import { useRuns } from '../composables/useRuns.ts';
import { useSeriesStore } from '../stores/series.ts';

/** Links from a finding to its screen, for the same signal and place. The newest forecast may be of another signal. */
export function useScreenLink() {
  const router = useRouter();
  const series = useSeriesStore();
  const { runs } = useRuns('forecast');

  return (screen: Screen, subject: string, place?: number) => {
    const { path, query } = router.resolve(SCREENS[screen]);
    const run = runs.value.find(({ settings }) => settings.signal === series.signal?.name)?.id;
    return { path, query: { ...query, run, place }, hash: `#${subject}` };
  };
}
