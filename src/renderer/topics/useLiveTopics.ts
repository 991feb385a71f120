import { shallowRef, type Ref } from 'vue';
import type { LiveTopics } from '../../domain/topic-views.ts';
import { call } from '../api.ts';

const POLL_MILLISECONDS = 700;

/** The training under way, whichever screen began it. Once it has `ended`, its job goes on to use the topics. */
export function useLiveTopics(): Ref<(LiveTopics & { ended: boolean }) | null> {
  const live = shallowRef<(LiveTopics & { ended: boolean }) | null>(null);
  let jobIds: number[] = [];
  let askedAt = -Infinity;

  async function ask(): Promise<void> {
    askedAt = performance.now();
    const latest = await call('topics.live', {});
    if (latest && jobIds.includes(latest.jobId)) live.value = { ...latest, ended: false };
    else if (live.value) live.value = { ...live.value, ended: true };
  }

  window.epidesk.subscribe((event) => {
    if (event.type !== 'jobs') return;
    jobIds = event.jobs.map(({ id }) => id);
    if (live.value && !jobIds.includes(live.value.jobId)) live.value = null;
    // A project whose file has gone refuses, and the job reports that itself.
    if (jobIds.length > 0 && performance.now() > askedAt + POLL_MILLISECONDS) ask().catch(() => {});
  });
  return live;
}
