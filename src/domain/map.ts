import type { PlaceShape } from './boundary.ts';
import { formatNumber } from './words.ts';

/** One colour of a map. A value belongs to the last class whose `from` it reaches. */
export interface MapClass {
  from: number;
  label: string;
  colour: string;
}

// ColorBrewer's YlOrBr, by Cynthia Brewer: it darkens steadily, so it reads without colour vision and in grey print.
const RAMP = ['#fff7bc', '#fec44f', '#ec7014', '#b23f03', '#662506'];

/** Up to five classes that hold about as many distinct values each, so that one large outbreak does not flatten the rest. */
export function classesOf(values: number[]): MapClass[] {
  const sorted = values.filter(Number.isFinite).sort((one, other) => one - other);
  if (sorted.length === 0) return [];
  // Values closer than about a hundredth of the range count once, or the many near zero would take most of the colours.
  const grain = 10 ** Math.floor(Math.log10((sorted.at(-1)! - sorted[0]) / 100 || 1));
  const distinct = Array.from(
    Map.groupBy(sorted, (value) => Math.round(value / grain)).values(),
    ([lowest]) => lowest,
  );
  const cuts = RAMP.slice(1).map((_, index) =>
    Number(distinct[Math.floor(((index + 1) * distinct.length) / RAMP.length)].toPrecision(2)),
  );
  const breaks = [...new Set(cuts)].filter((cut) => cut > sorted[0] && cut <= sorted.at(-1)!);
  if (breaks.length === 0) {
    const ends = new Set([sorted[0], sorted.at(-1)!].map(formatNumber));
    return [{ from: -Infinity, label: [...ends].join(' to '), colour: RAMP[0] }];
  }
  const words = breaks.map(formatNumber);
  const labels = [
    `Under ${words[0]}`,
    ...words.map((from, index) =>
      words[index + 1] ? `${from} to under ${words[index + 1]}` : `${from} or more`,
    ),
  ];
  return [-Infinity, ...breaks].map((from, index) => ({
    from,
    label: labels[index],
    colour: RAMP[Math.round((index * (RAMP.length - 1)) / breaks.length)],
  }));
}

function extentOf(values: number[]): [number, number] {
  return [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}

/** The shapes as GeoJSON, named by id, and the width of a degree of longitude over that of a degree of latitude. */
export function layOut(shapes: PlaceShape[]) {
  const points = shapes.flatMap(({ boundary }) => boundary.flat(2));
  const eastward = (longitude: number) => (longitude < 0 ? longitude + 360 : longitude);
  const [west, east] = extentOf(points.map(([longitude]) => eastward(longitude)));
  const [south, north] = extentOf(points.map(([, latitude]) => latitude));
  // An area across the 180th meridian, such as Fiji, is drawn in one piece.
  const wraps = west <= 180 && east >= 180 && east - west < 180;
  const features = shapes.map(({ placeId, boundary }) => ({
    type: 'Feature' as const,
    properties: { name: String(placeId) },
    geometry: {
      type: 'MultiPolygon' as const,
      coordinates: wraps
        ? boundary.map((polygon) => polygon.map((ring) => ring.map(([x, y]) => [eastward(x), y])))
        : boundary,
    },
  }));
  return {
    geoJson: { type: 'FeatureCollection' as const, features },
    aspectScale: Math.cos((((south + north) / 2) * Math.PI) / 180),
  };
}
