import type { CustomSeriesOption, CustomSeriesRenderItem, LineSeriesOption, SeriesOption } from 'echarts';
import type { Day } from '../../../domain/day.ts';
import { chartColours } from '../../charts/theme.ts';
import { timeOf } from '../../charts/time.ts';
import type { FanPoint, Report } from './fan.ts';

const BANDS = [
  { name: '95% interval', low: 'low95', high: 'high95', opacity: 0.19 },
  { name: '50% interval', low: 'low50', high: 'high50', opacity: 0.34 },
] as const;

/** In pixels: a band over a single period would otherwise have no width. */
const LONE_BAND_WIDTH = 10;

/** Draws the whole band with its first point, since one shape for each period would show seams. */
function renderBand(rows: number[][], style: { fill: string; opacity: number }): CustomSeriesRenderItem {
  return ({ dataIndex }, api) => {
    if (dataIndex > 0) return undefined;
    const edge = (column: number) => {
      const corners = rows.map((row) => api.coord([row[0], row[column]]));
      const [[x, y]] = corners;
      return corners.length > 1 ? corners : [-0.5, 0.5].map((side) => [x + side * LONE_BAND_WIDTH, y]);
    };
    return { type: 'polygon', shape: { points: [...edge(1), ...edge(2).reverse()] }, style };
  };
}

/** The intervals and the median. With `start`, the report at the origin, the fan opens from that point. */
export function fanSeries(points: FanPoint[], start?: Report): SeriesOption[] {
  const [colour] = chartColours.value.series;
  const opening = (columns: number) =>
    typeof start?.value === 'number'
      ? [[timeOf(start.day), ...Array<number>(columns).fill(start.value)]]
      : [];
  const bands = BANDS.map(({ name, low, high, opacity }): CustomSeriesOption => {
    const data = [...opening(2), ...points.map((point) => [timeOf(point.day), point[low], point[high]])];
    const renderItem = renderBand(data, { fill: colour, opacity });
    const itemStyle = { color: colour, opacity };
    return { type: 'custom', name, data, encode: { x: 0, y: [1, 2] }, renderItem, itemStyle, silent: true };
  });
  const medians = [...opening(1), ...points.map(({ day, median }) => [timeOf(day), median])];
  return [...bands, line('Forecast (median)', medians, colour)];
}

function line(name: string, data: (number | null)[][], color: string): LineSeriesOption {
  // A value between two unknowns has no line to show it.
  const alone = (index: number) => (data[index - 1]?.[1] ?? data[index + 1]?.[1] ?? null) === null;
  return {
    type: 'line',
    name,
    data,
    color,
    lineStyle: { width: 1.75 },
    symbol: 'circle',
    symbolSize: (_, { dataIndex }) => (alone(dataIndex) ? 5 : 0),
    silent: true,
    z: 3,
  };
}

/** What was reported. Reports after `origin` were not known to the forecast, and are drawn as dots. */
export function reportSeries(reports: Report[], origin: Day = Infinity): SeriesOption[] {
  const { text, series } = chartColours.value;
  const rows = (some: Report[]) => some.map(({ day, value }) => [timeOf(day), value]);
  const known = line('Reported', rows(reports.filter(({ day }) => day <= origin)), text);
  const later = rows(reports.filter(({ day, value }) => day > origin && value !== null));
  if (later.length === 0) return [known];
  return [
    known,
    { type: 'scatter', name: 'Reported later', data: later, color: series[1], symbolSize: 5, z: 4 },
  ];
}

/** The key to these series, with lines drawn as lines. */
export function fanLegend(series: SeriesOption[]) {
  const names = new Set(series.map(({ name }) => name));
  const stroke = 'path://M0 0h16v2H0z';
  const data = [
    { name: 'Reported', icon: stroke },
    { name: 'Forecast (median)', icon: stroke },
    ...BANDS.toReversed().map(({ name }) => ({ name, icon: 'rect' })),
    { name: 'Reported later', icon: 'circle' },
  ].filter(({ name }) => names.has(name));
  return { data, top: 0, right: 8, itemWidth: 16, itemHeight: 10, itemGap: 16, selectedMode: false };
}
