import type { PlaceShape } from '../../domain/boundary.ts';
import { classesOf, layOut } from '../../domain/map.ts';
import { markup, type Markup } from './markup.ts';

const [WIDTH, HEIGHT] = [1520, 860];
const MOST_CHARACTERS = 250_000;
const MOST_NAMES = 30;
const UNKNOWN = { label: 'No forecast', colour: '#e6ebf0' };

type Ring = number[][];

function extent(points: Ring) {
  const along = (axis: number) =>
    points.reduce(
      ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
      [Infinity, -Infinity],
    );
  const [[left, right], [top, bottom]] = [along(0), along(1)];
  return { left, top, width: right - left, height: bottom - top };
}

/** Points are snapped to a grid, so that neighbours keep one border, and written as moves from the one before. */
function ringPath(ring: Ring, grain: number): string {
  const points = ring.map((point) => point.map((value) => Math.round(value / grain) * grain));
  const moves = points
    .slice(1)
    .map(([x, y], index) => `${x - points[index][0]},${y - points[index][1]}`)
    .filter((move) => move !== '0,0');
  return moves.length < 3 ? '' : `M${points[0].join()}l${moves.join(' ')}z`;
}

/** The finest outlines that fit the report's size. */
function outlines(places: Ring[][], grain = 1): string[] {
  const paths = places.map((rings) => rings.map((ring) => ringPath(ring, grain)).join(''));
  return paths.join('').length > MOST_CHARACTERS ? outlines(places, 2 * grain) : paths;
}

/** Places coloured by value. Those with the highest are named, as far as there is room. */
export function placeMap(shapes: PlaceShape[], values: Map<number, number>, title: string): Markup {
  const { geoJson, aspectScale } = layOut(shapes);
  const flat = geoJson.features.map(({ geometry }) =>
    geometry.coordinates.flat().map((ring) => ring.map(([x, y]) => [x * aspectScale, -y])),
  );
  const area = extent(flat.flat(2));
  const scale = Math.min(WIDTH / area.width, HEIGHT / area.height);
  const margin = (WIDTH - scale * area.width) / 2;
  const drawn = flat.map((rings) =>
    rings.map((ring) => ring.map(([x, y]) => [margin + scale * (x - area.left), scale * (y - area.top)])),
  );
  const paths = outlines(drawn);
  const classes = classesOf(shapes.map(({ placeId }) => values.get(placeId) ?? NaN));
  const places = shapes.map(({ placeId, name }, index) => {
    const value = values.get(placeId) ?? NaN;
    const box = drawn[index].map(extent).sort((one, other) => other.width - one.width)[0];
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
    const { colour } = classes.findLast(({ from }) => value >= from) ?? UNKNOWN;
    // A place too small for the grid is still shown, as a dot.
    return { name, value, colour, x, y, path: paths[index] || `M${x - 3},${y - 3}h6v6h-6z` };
  });

  const named: typeof places = [];
  for (const place of places
    .filter(({ value }) => value >= 0)
    .sort((one, other) => other.value - one.value)) {
    const clear = named.every(
      ({ name, x, y }) =>
        Math.abs(y - place.y) > 22 || Math.abs(x - place.x) > 5.5 * (name.length + place.name.length),
    );
    if (clear && named.length < MOST_NAMES) named.push(place);
  }
  const legend = places.some(({ colour }) => colour === UNKNOWN.colour) ? [...classes, UNKNOWN] : classes;
  return markup`<figure><figcaption>${title}</figcaption>
<svg class="map" viewBox="-60 -15 ${WIDTH + 120} ${Math.ceil(scale * area.height) + 30}" role="img" aria-label="${title}">
${places.map(({ name, colour, path }) => markup`<path fill="${colour}" d="${path}"><title>${name}</title></path>`)}
${named.map(({ name, x, y }) => markup`<text x="${x}" y="${y + 6}">${name}</text>`)}
</svg>
<p class="legend">${legend.map(({ label, colour }) => markup`<span><i style="background:${colour}"></i>${label}</span> `)}</p></figure>`;
}
