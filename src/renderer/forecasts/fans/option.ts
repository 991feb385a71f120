import type { EChartsOption, SeriesOption, TooltipComponentOption } from 'echarts';
import type { Day } from '../../../domain/day.ts';
import { addSteps } from '../../../domain/step.ts';
import { chartColours } from '../../charts/theme.ts';
import { dayAt, timeOf } from '../../charts/time.ts';
import { capitalised, describePeriod } from '../../words.ts';
import type { FanPoint, PlaceFan, Report } from './fan.ts';
import type { Measure } from './measure.ts';
import { fanLegend, fanSeries, reportSeries } from './series.ts';

/** What one pair of axes shows. */
export interface Panel {
  name: string;
  reports: Report[];
  points: FanPoint[];
  series: SeriesOption[];
}

/** A place's forecast after its last `history` periods. */
export function fanPanel(fan: PlaceFan, origin: Day, { step }: Measure, history = Infinity): Panel {
  const { place, points } = fan;
  const firstDay = Number.isFinite(history) ? addSteps(origin, step, -history) : -Infinity;
  const reports = fan.reports().filter(({ day }) => day > firstDay && day <= points[points.length - 1].day);
  const start = reports.find(({ day }) => day === origin);
  return {
    name: place.name,
    reports,
    points,
    series: [...reportSeries(reports, origin), ...fanSeries(points, start)],
  };
}

function describeDayOf(panel: Panel, day: Day, { step, format, formatRange }: Measure): string {
  const reported = panel.reports.find((report) => report.day === day)?.value ?? null;
  const point = panel.points.find((one) => one.day === day);
  const lines = [panel.name, describePeriod(day, step)];
  if (reported !== null) lines.push(`Reported: ${format(reported)}`);
  if (point) {
    lines.push(
      `Forecast (median): ${format(point.median)}`,
      `50% interval: ${formatRange(point.low50, point.high50)}`,
      `95% interval: ${formatRange(point.low95, point.high95)}`,
    );
  } else if (reported === null) lines.push('Not known');
  return lines.join('\n');
}

function tooltip(panels: Panel[], measure: Measure): TooltipComponentOption {
  return {
    trigger: 'axis',
    formatter: (parameters) => {
      // ECharts adds these two for an axis trigger, and leaves them out of its types.
      const [{ axisIndex, axisValue }] = parameters as unknown as { axisIndex: number; axisValue: number }[];
      return describeDayOf(panels[axisIndex], dayAt(axisValue), measure);
    },
  };
}

export function singleOption(panel: Panel, measure: Measure): EChartsOption {
  return {
    grid: { left: 8, right: 24, top: 36, bottom: 8, outerBoundsMode: 'same' },
    legend: fanLegend(panel.series),
    tooltip: tooltip([panel], measure),
    xAxis: { type: 'time', name: `Last day of the ${measure.step}`, nameLocation: 'middle', nameGap: 28 },
    yAxis: { type: 'value', name: capitalised(measure.unit), nameLocation: 'middle', nameGap: 40 },
    series: panel.series,
  };
}

const COLUMNS = 4;
/** In pixels. */
const ROW_HEIGHT = 140;
const HEADER_HEIGHT = 28;

export function multiplesHeight(count: number): number {
  return HEADER_HEIGHT + Math.ceil(count / COLUMNS) * ROW_HEIGHT;
}

/** An unseen sheet over a panel, which makes all of it answer a click. Its id is the panel's index. */
function clickArea(index: number): SeriesOption {
  return {
    type: 'custom',
    id: index,
    data: [[]],
    tooltip: { show: false },
    renderItem: ({ coordSys }) => {
      const { x, y, width, height } = coordSys as unknown as DOMRect;
      return { type: 'rect', shape: { x, y, width, height }, style: { fill: 'transparent' } };
    },
  };
}

/** Small multiples, each on its own scale. */
export function multiplesOption(panels: Panel[], origin: Day, measure: Measure): EChartsOption {
  const columns = Math.min(COLUMNS, panels.length);
  const share = 100 / columns;
  const cells = panels.map((_, index) => ({
    left: (index % columns) * share,
    top: HEADER_HEIGHT + Math.floor(index / columns) * ROW_HEIGHT,
  }));
  const series = panels.flatMap((panel, index) =>
    [...panel.series, clickArea(index)].map((one) => ({ ...one, xAxisIndex: index, yAxisIndex: index })),
  ) as SeriesOption[];
  const caption = `${capitalised(measure.unit)}. Each place has its own scale.`;
  const small = { fontSize: 11 };
  return {
    title: [
      {
        text: caption,
        left: 0,
        top: 0,
        padding: [5, 0],
        textStyle: { fontSize: 12, fontWeight: 400, color: chartColours.value.muted },
      },
      ...cells.map(({ left, top }, index) => ({
        text: panels[index].name,
        left: `${left}%`,
        top: top + 4,
        padding: 0,
        textStyle: { fontSize: 13, fontWeight: 600, width: 200, overflow: 'truncate' as const },
      })),
    ],
    grid: cells.map(({ left, top }) => ({
      left: `${left + 4.5}%`,
      width: `${share - 6.5}%`,
      top: top + 28,
      height: ROW_HEIGHT - 56,
      outerBoundsMode: 'none',
    })),
    legend: fanLegend(series),
    tooltip: tooltip(panels, measure),
    xAxis: panels.map(({ reports, points }, gridIndex) => {
      // Every panel has the same dates: the first shown, the origin and the last forecast.
      const customValues = [reports.at(0)?.day ?? origin, origin, points[points.length - 1].day].map(timeOf);
      const formatter = measure.step === 'month' ? '{MMM} ’{yy}' : '{d} {MMM}';
      const range = { min: customValues[0], max: customValues[2] };
      return {
        type: 'time',
        gridIndex,
        ...range,
        axisTick: { customValues },
        axisLabel: { ...small, customValues, formatter },
      };
    }),
    yAxis: panels.map((_, gridIndex) => ({
      type: 'value',
      gridIndex,
      splitNumber: 3,
      max: ({ max }) => max || 1,
      axisLabel: { ...small, showMaxLabel: false },
      splitLine: { showMaxLine: false },
    })),
    series,
  };
}
