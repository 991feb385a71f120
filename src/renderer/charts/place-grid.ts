import type { CustomSeriesRenderItem, EChartsOption } from 'echarts';
import { chartColours } from './theme.ts';

/** Draws [first period, last period, row] as one block. */
export const drawRun: CustomSeriesRenderItem = (_, api) => {
  const [left, middle] = api.coord([api.value(0), api.value(2)]);
  const [periodWidth, rowHeight] = api.size?.([1, 1]) as number[];
  const width = periodWidth * (Number(api.value(1)) - Number(api.value(0)) + 1);
  return {
    type: 'rect',
    shape: { x: left - periodWidth / 2, y: middle - rowHeight / 2 + 1, width, height: rowHeight - 2 },
    style: { fill: api.visual('color') as string },
  };
};

/** The axes of a grid with a row for each place and a column for each period. */
export function placeGrid(places: string[], days: string[]): EChartsOption {
  const { surface } = chartColours.value;
  return {
    grid: { left: 150, right: 40, top: 4, bottom: 56 },
    xAxis: {
      type: 'category',
      data: days,
      z: 3,
      axisLabel: { interval: Math.floor(days.length / 8) },
      splitLine: { show: days.length <= 160, interval: 0, lineStyle: { color: surface } },
    },
    yAxis: {
      type: 'category',
      inverse: true,
      data: places,
      axisLine: { show: false },
      axisLabel: { interval: 0, hideOverlap: false, width: 140, overflow: 'truncate' },
    },
  };
}
