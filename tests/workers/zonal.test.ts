import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { writeArrayBuffer } from 'geotiff';
import { File, ready } from 'h5wasm/node';
import { afterAll, expect, test } from 'vitest';
import { packSignal } from '../../src/domain/dataset.ts';
import { formatDay } from '../../src/domain/day.ts';
import { overlaps } from '../../src/methods/zones/weights.ts';
import { planEvents } from '../../src/workers/ingest/events.ts';
import { planGrid } from '../../src/workers/ingest/grid.ts';
import { likelyKind } from '../../src/workers/ingest/guess.ts';

const folder = mkdtempSync(join(tmpdir(), 'zonal-'));
afterAll(() => rmSync(folder, { recursive: true }));

const box = (west, south, east, north) => [
  [
    [
      [west, south],
      [east, south],
      [east, north],
      [west, north],
      [west, south],
    ],
  ],
];
const places = ['Westland', 'Islet'].map((name, index) => ({
  id: index + 1,
  name,
  aliases: [],
  codes: [],
  parentId: null,
  mergedInto: null,
  leftOut: false,
  populations: [],
}));
const boundaries = new Map([
  [1, box(-1, 0, 0.5, 1)],
  [2, box(0.2, 1.2, 0.3, 1.3)],
]);
const plan = (planner, files, choices = {}, signals = []) =>
  planner(
    {
      files,
      choices: { kind: planner === planGrid ? 'grid' : 'events', ...choices },
      project: { places, signals },
      boundaries,
    },
    () => {},
  );
const valuesOf = ({ changes }, id) =>
  changes.signals.map(({ observations }) =>
    Array.from(observations.get(id).value, (value) => +value.toFixed(4)),
  );
const daysOf = ({ changes }) => Array.from(changes.signals[0].observations.get(1).lastDay, formatDay);
function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test("a triangle's shares of the cells add up to its area", () => {
  const centres = Float64Array.from({ length: 12 }, (_, index) => index - 5.5);
  const point = fc
    .tuple(fc.integer({ min: -20, max: 20 }), fc.integer({ min: -20, max: 20 }))
    .map((pair) => pair.map((value) => value / 4));
  fc.assert(
    fc.property(point, point, point, (a, b, c) => {
      fc.pre((b[0] - a[0]) * (c[1] - a[1]) !== (b[1] - a[1]) * (c[0] - a[0]));
      expect(overlaps([[[[a, b, c, a]]]], centres, centres.toReversed())[0].covered).toBeCloseTo(1, 3);
    }),
    { seed: 1 },
  );
});

test('events count once, in their latest form, with zeros only inside the range', async () => {
  const file = saved(
    'acled.csv',
    'event_id_cnty,event_date,latitude,longitude,fatalities,timestamp\nA,2020-03-01,0.5,0,4,20\nA,2020-03-02,0.5,0,9,10\nB,2020-03-03,1.25,0.25,1,10\nC,2020-03-03,40,40,7,10\n',
  );
  const first = await plan(planEvents, [file]);
  expect(valuesOf(first, 1)).toEqual([
    [1, 0, 0],
    [4, 0, 0],
  ]);
  expect(first.inspection.rows).toEqual({ read: 4, used: 2, repeated: 1, leftOut: 1, rejected: 0 });
  const stored = first.changes.signals.map(({ signal, observations }) => packSignal(signal, observations));
  expect((await plan(planEvents, [file], {}, stored)).changes).toBeNull();
  const later = saved('later.csv', 'event_date,latitude,longitude\n2020-03-09,0.5,0\n');
  expect(daysOf(await plan(planEvents, [later], {}, stored))).toEqual(['2020-03-09']);
});

test('weekly events keep their weeks, and an unknown name is asked about', async () => {
  const file = saved('weeks.csv', 'week_end,admin1\n2020-03-01,Westland\n2020-03-15,Westlund\n');
  const asked = await plan(planEvents, [file]);
  expect(asked.changes).toBeNull();
  const answered = await plan(planEvents, [file], asked.inspection.questions[0].answers[0].choices);
  expect(answered.inspection.period.cadence).toBe('week');
  expect(valuesOf(answered, 1)).toEqual([[1, 0, 1]]);
});

test('a filter keeps some events, over all the dates of the file', async () => {
  const file = saved(
    'kinds.csv',
    'event_date,event_type,admin1\n2020-03-01,Battles,Westland\n2020-03-01,Protests,Westland\n2020-03-02,Protests,Elsewhere\n',
  );
  const result = await plan(planEvents, [file], { filter: { event_type: ['battles'] } });
  expect(valuesOf(result, 1)).toEqual([[1, 0]]);
  expect(result.inspection.rows).toMatchObject({ read: 3, used: 1, leftOut: 2 });
});

test.each([
  ['dekads', 'rfe', 'mm', [0, 10, 20], 'days since 2021-01-01', [1, 1, 1], '2021-01-31'],
  [
    'months of 30 days',
    'pre',
    'mm/month',
    [732.5, 733.5, 734.5],
    'months since 1960-01-01',
    [1, 1, 1],
    '2021-03-31',
  ],
  ['months as numbers', 'tp', 'm', [20210101, 20210201, 20210301], '', [31e3, 28e3, 31e3], '2021-03-31'],
])('a grid across Greenwich, in %s', async (name, variable, unit, times, timeUnit, expected, last) => {
  await ready;
  const path = join(folder, `${name}.h5`);
  const file = new File(path, 'w');
  file.create_dataset({ name: 'lon', data: Float32Array.of(359.5, 0.5) });
  file.create_dataset({ name: 'lat', data: Float32Array.of(0.5, 1.5) });
  const time = file.create_dataset({ name: 'time', data: Float64Array.from(times) });
  if (timeUnit) time.create_attribute('units', timeUnit);
  if (timeUnit.startsWith('months')) time.create_attribute('calendar', '360');
  const rain = file.create_dataset({ name: variable, shape: [3, 2, 2], data: new Float32Array(12).fill(1) });
  rain.create_attribute('DimensionNames', 'time,lat,lon');
  rain.create_attribute('units', unit);
  file.close();
  const result = await plan(planGrid, [path]);
  expect(result.changes.signals[0].signal.name).toBe('rain');
  expect([valuesOf(result, 1)[0], daysOf(result).at(-1)]).toEqual([expected, last]);
});

test('a value outside the valid range of its variable is missing', async () => {
  await ready;
  const path = join(folder, 'ranged.2021.03.14.h5');
  const file = new File(path, 'w');
  file.create_dataset({ name: 'lon', data: Float32Array.of(-0.5, 0.5) });
  file.create_dataset({ name: 'lat', data: Float32Array.of(0.5, 1.5) });
  const rain = file.create_dataset({ name: 'rain', shape: [2, 2], data: Float32Array.of(2, 9999, 2, 2) });
  rain.create_attribute('DimensionNames', 'lat,lon');
  rain.create_attribute('units', 'mm');
  rain.create_attribute('valid_range', Float32Array.of(0, 2000));
  file.close();
  expect(valuesOf(await plan(planGrid, [path]), 1)).toEqual([[2], [2], [2]]);
});

test('half-hourly rates add up to a day, and an incomplete day is unknown', async () => {
  await ready;
  const path = join(folder, 'halves.h5');
  const file = new File(path, 'w');
  const group = file.create_group('Grid');
  group.create_dataset({ name: 'lon', data: Float32Array.of(-0.5, 0.5) });
  group.create_dataset({ name: 'lat', data: Float32Array.of(0.5, 1.5) });
  group
    .create_dataset({ name: 'time', data: new Int32Array(50).map((_, index) => 1800 * index) })
    .create_attribute('units', 'seconds since 1980-01-06 00:00:00 UTC');
  const rain = group.create_dataset({
    name: 'precipitation',
    shape: [50, 2, 2],
    data: new Float32Array(200).map((_, index) => [1, -9999.9, 4, 2][index % 4]),
  });
  rain.create_attribute('DimensionNames', 'time,lon,lat');
  rain.create_attribute('units', 'mm/hr');
  file.close();
  const result = await plan(planGrid, [path]);
  expect(daysOf(result)).toEqual(['1980-01-06']);
  expect(valuesOf(result, 1)).toEqual([[48], [24], [96]]);
  expect(valuesOf(result, 2)).toEqual([[48], [48], [48]]);
});

test('a GeoTIFF takes its date from its name, gzipped or not', async () => {
  const bytes = writeArrayBuffer(Float32Array.of(-9999, 7, 3, 6), {
    width: 2,
    height: 2,
    ModelPixelScale: [1, 1, 0],
    ModelTiepoint: [0, 0, 0, -1, 2, 0],
    GeographicTypeGeoKey: 4326,
    GTModelTypeGeoKey: 2,
  });
  const result = await plan(planGrid, [saved('chirps-v2.0.2021.03.14.tif', Buffer.from(bytes))]);
  expect(daysOf(result)).toEqual(['2021-03-14']);
  expect(valuesOf(result, 1)).toEqual([[4], [3], [6]]);
  const named = (...dates) =>
    plan(
      planGrid,
      dates.map((date) => saved(`chirps.${date}.tif`, Buffer.from(bytes))),
    );
  expect(daysOf(await named('20210101', '20210201'))).toEqual(['2021-01-31', '2021-02-28']);
  expect(daysOf(await named('20210101', '20210102'))).toEqual(['2021-01-01', '2021-01-02']);
  const gzipped = saved('chirps-v2.0.2021.03.14.tif.gz', gzipSync(bytes));
  expect(await likelyKind(gzipped)).toBe('grid');
  expect(valuesOf(await plan(planGrid, [gzipped]), 1)).toEqual([[4], [3], [6]]);
});

test('a table in kelvin, with longitudes to 360, gives °C', async () => {
  const rows = [0.5, 1.5].flatMap((north) =>
    Array.from(
      { length: 360 },
      (_, east) => `2021-03-14,${north},${east + 0.5},${east === 0 ? 303.15 : 273.15}`,
    ),
  );
  const result = await plan(planGrid, [saved('heat.csv', ['date,lat,lon,t2m (K)', ...rows].join('\n'))]);
  expect(result.changes.signals[0].signal).toMatchObject({ name: 'temperature', unit: '°C', kind: 'level' });
  expect(valuesOf(result, 1)).toEqual([[10], [0], [30]]);
});

test('a damaged file is refused by name', async () => {
  await expect(plan(planGrid, [saved('cut.nc4', Buffer.from('894844460d0a1a0a00', 'hex'))])).rejects.toThrow(
    'cut.nc4 cannot be read',
  );
});
