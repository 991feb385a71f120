/** An axis with a row for each topic, every one of them named. */
export function topicAxis(names: string[]) {
  return {
    type: 'category' as const,
    inverse: true,
    data: names,
    axisLine: { show: false },
    axisLabel: { interval: 0, hideOverlap: false, width: 240, overflow: 'truncate' as const },
  };
}
