import { isDark } from '../theme.ts';

/** Hues a golden angle apart, at three lightnesses. No palette keeps 25 topics apart, so a number goes with each. */
export function topicColour(id: number): string {
  return `hsl(${Math.round(205 + (id - 1) * 137.5) % 360}, 52%, ${(isDark.value ? 52 : 36) + (id % 3) * 10}%)`;
}
