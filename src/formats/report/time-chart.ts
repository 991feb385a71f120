import { describeDay, type Day } from '../../domain/day.ts';
import { formatNumber } from '../../domain/words.ts';
import { markup, type Markup } from './markup.ts';

interface TimeChart {
  title: string;
  unit: string;
  /** A wide chart takes the page's width, and the others a third of it. */
  wide: boolean;
  /** Each has the look of its class in the style sheet. NaN is unknown. */
  lines: Record<string, { day: Day; value: number }[]>;
  bands: { day: Day; low: number; high: number }[][];
}

const [LEFT, TOP] = [52, 26];

/** A round distance between grid lines: 1, 2 or 5 times a power of ten. */
function gridStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

export function timeChart({ title, unit, wide, lines, bands }: TimeChart): Markup {
  const [width, height] = wide ? [760, 230] : [250, 150];
  const [right, bottom] = [width - 6, height - 20];
  const points = Object.values(lines).flat();
  const days = [...new Set(points.map(({ day }) => day))].sort((one, other) => one - other);
  const values = [
    0,
    ...points.map(({ value }) => value || 0),
    ...bands.flat().flatMap(({ low, high }) => [low, high]),
  ];
  const [least, most] = [Math.min(...values), Math.max(...values) || 1];
  const step = gridStep((most - least) / 4);
  const [floor, ceiling] = [Math.floor(least / step), Math.ceil(most / step)];
  const x = (day: Day) =>
    (LEFT + ((right - LEFT) * (day - days[0])) / (days.at(-1)! - days[0] || 1)).toFixed(1);
  const y = (value: number) =>
    (bottom - ((bottom - TOP) * (value / step - floor)) / (ceiling - floor)).toFixed(1);

  const band = (ends: TimeChart['bands'][number]) =>
    [
      ...ends.map(({ day, high }) => `${x(day)},${y(high)}`),
      ...ends.toReversed().map(({ day, low }) => `${x(day)},${y(low)}`),
    ].join(' ');
  // An unknown period breaks the line; "h0" leaves a dot where a report stands alone.
  const line = (course: typeof points) =>
    course
      .map(({ day, value }, position) => {
        if (Number.isNaN(value)) return '';
        return Number.isFinite(course[position - 1]?.value)
          ? `L${x(day)},${y(value)}`
          : `M${x(day)},${y(value)}h0`;
      })
      .join('');
  const grid = Array.from({ length: ceiling - floor + 1 }, (_, index) => (floor + index) * step).map(
    (value) =>
      markup`<path class="grid" d="M${LEFT},${y(value)}H${right}"/><text x="${LEFT - 5}" y="${y(value)}" dy="3" text-anchor="end">${formatNumber(value)}</text>`,
  );
  const shares = wide ? [0, 0.25, 0.5, 0.75, 1] : [0, 1];
  const dates = [...new Set(shares.map((share) => days[Math.round(share * (days.length - 1))]))].map(
    (day) => {
      const anchor = day === days[0] ? 'start' : day === days.at(-1) ? 'end' : 'middle';
      return markup`<path class="tick" d="M${x(day)},${bottom}v4"/><text x="${x(day)}" y="${height - 5}" text-anchor="${anchor}">${describeDay(day)}</text>`;
    },
  );
  return markup`<figure><figcaption><bdi>${title}</bdi></figcaption>
<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${title}: ${unit}"><text y="10">${unit}</text>${grid}${dates}
${bands.map((ends) => markup`<polygon class="band" points="${band(ends)}"/>`)}
${Object.entries(lines).map(([name, course]) => markup`<path class="${name}" d="${line(course)}"/>`)}
</svg></figure>`;
}
