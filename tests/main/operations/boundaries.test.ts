import { mkdirSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { shownNeighbours } from '../../../src/domain/place.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { geoJson, shapefile, square, type Area } from '../../support/areas.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
afterAll(() => workspace.dispose());

let made = 0;
beforeEach(async () => void (await workspace.call('project.create', { path: scratch(`${++made}.epidesk`) })));

function file(name: string, content: string | Uint8Array): string {
  writeFileSync(scratch(name), content);
  return scratch(name);
}
const commit = (kind, files: string[], choices = {}) =>
  workspace.call('import.commit', { files, choices: { kind, ...choices } });
const summary = async () => (await workspace.call('project.summary', {}))!;
const idOf = async (name: string) => (await summary()).places.find((place) => place.name === name)!.id;

function importCounts(names = ['Aría', 'Bel', 'Cor'], choices = {}) {
  const rows = names.flatMap((name, index) =>
    ['07', '14', '21'].map((day) => `2024-01-${day},${name},${index + 5}`),
  );
  return commit('counts', [file('counts.csv', ['date,district,new cases', ...rows].join('\n'))], choices);
}

async function neighbours() {
  const { places } = await summary();
  const nameOf = (id: number) => places.find((place) => place.id === id)!.name;
  return Object.fromEntries(
    [...shownNeighbours(places)].map(([id, others]) => [nameOf(id), others.map(nameOf).sort().join()]),
  );
}

const AREAS: Area[] = [
  [{ COUNTRY: 'Land', LABEL: 'Aría', PCODE: 'LA01' }, square(44, 15)],
  [{ COUNTRY: 'Land', LABEL: 'Bel', PCODE: 'LA02' }, square(45, 15)],
  [{ COUNTRY: 'Land', LABEL: 'Cor', PCODE: 'LA03' }, square(46, 15)],
  [{ COUNTRY: 'Land', LABEL: 'Isle', PCODE: 'LA04' }, square(50, 12)],
];
const EXPECTED = { Aría: 'Bel', Bel: 'Aría,Cor', Cor: 'Bel', Isle: '' };
const { shp, dbf } = shapefile(AREAS);
const country = shapefile([[{ COUNTRY: 'Land' }, square(44, 12, 7)]]);
const areasFile = (areas = AREAS) => file('areas.geojson', geoJson(areas));
const topology = JSON.stringify({
  type: 'Topology',
  arcs: AREAS.map(([, ring]) => ring),
  objects: {
    areas: {
      type: 'GeometryCollection',
      geometries: AREAS.map(([properties], arc) => ({ type: 'Polygon', arcs: [[arc]], properties })),
    },
  },
});

test.each(
  Object.entries({
    GeoJSON: () => [areasFile()],
    TopoJSON: () => [file('areas.json', topology)],
    'one file of a shapefile': () => [file('a.SHP', shp), file('a.dbf', dbf)].slice(1),
    'all files of a shapefile': () => [
      file('b.shp', shp),
      file('b.dbf', dbf),
      file('b.cpg', 'ANSI 1252'),
      file('b.shx', ''),
    ],
    'a zip of two levels': () => [
      file(
        'c.zip',
        zipSync({ 'c/0.shp': country.shp, 'c/0.dbf': country.dbf, 'c/1.shp': shp, 'c/1.dbf': dbf }),
      ),
    ],
    'a folder with a file for each area'() {
      mkdirSync(scratch('each'));
      AREAS.forEach((area, index) => file(`each/${index}.geojson`, geoJson([area])));
      return [scratch('each')];
    },
  }),
)('%s gives outlines and neighbours', async (_, write) => {
  await importCounts();
  const files = write();
  expect(await workspace.call('import.guess', { files })).toEqual(files.map(() => 'boundaries'));
  await commit('boundaries', files);
  expect(await neighbours()).toEqual(EXPECTED);
  const { shapes } = await workspace.call('places.map', {});
  expect(shapes.find(({ name }) => name === 'Bel')!.boundary).toEqual([[square(45, 15)]]);
  expect((await commit('boundaries', files)).summary).toMatch(/^Nothing new/);
});

test('boundaries may come before counts', async () => {
  await commit('boundaries', [areasFile()]);
  await importCounts(['LA01', 'LA02']);
  expect(await neighbours()).toEqual(EXPECTED);
  expect((await summary()).hasBoundaries).toBe(true);
});

test('a place known only by its code is found by it', async () => {
  await importCounts(['Aría', 'Bel', 'LA03']);
  await commit('boundaries', [areasFile()]);
  expect((await neighbours()).Bel).toBe('Aría,LA03');
});

test('projected coordinates are converted, or refused without their projection', async () => {
  const metres: Area[] = [[{ name: 'Bel' }, square(500_000, 0, 1000)]];
  const parts = shapefile(metres);
  const files = [file('utm.shp', parts.shp), file('utm.dbf', parts.dbf)];
  await expect(commit('boundaries', files)).rejects.toThrow(/\.prj/);
  file(
    'utm.prj',
    'PROJCS["UTM_38N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000],PARAMETER["False_Northing",0],PARAMETER["Central_Meridian",45],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0],UNIT["Meter",1]]',
  );
  await commit('boundaries', files);
  // On the equator a degree of longitude is 111,319.5 m, and the projection's scale is 0.9996.
  const [[ring]] = (await workspace.call('places.map', {})).shapes[0].boundary;
  expect(ring[0]).toEqual([45, 0]);
  expect(ring[3][0]).toBeCloseTo(45 + 1000 / 0.9996 / 111_319.5, 6);
  const crs = { properties: { name: 'urn:ogc:def:crs:EPSG::32638' } };
  expect((await commit('boundaries', [file('utm.json', geoJson(metres, { crs }))])).summary).toMatch(
    /^Nothing new/,
  );
});

test('a file that cannot serve is refused with its cause', async () => {
  await importCounts(['Xan', 'Yor']);
  const refusal = (name: string, content) => expect(commit('boundaries', [file(name, content)])).rejects;
  await refusal('lone.shp', shp).toThrow(/lacks its \.dbf/);
  await refusal('lone.dbf', dbf).toThrow(/no property holds the names/);
  await refusal('lone.shp', shp.subarray(0, 236)).toThrow(/damaged/);
  await refusal('cut.json', geoJson(AREAS).slice(0, 200)).toThrow(/damaged/);
  await refusal('point.json', '{"type":"Point","coordinates":[1,2]}').toThrow(/no areas/);
  expect((await summary()).hasBoundaries).toBe(false);
});

test('aliases merge areas, and dropped ones are left out', async () => {
  await importCounts(['Whole', 'Cor']);
  await commit('boundaries', [areasFile()], { aliases: { Aría: 'Whole', Bel: 'Whole' }, drop: ['Isle'] });
  expect(await neighbours()).toEqual({ Whole: 'Cor', Cor: 'Whole' });
  const [whole] = (await workspace.call('places.map', {})).shapes;
  expect([whole.name, whole.boundary.length]).toEqual(['Whole', 2]);

  await workspace.call('places.setNeighbours', { placeId: await idOf('Cor'), neighbours: [] });
  expect(await neighbours()).toEqual({ Whole: '', Cor: '' });
});

test('edits to neighbours outlast new boundaries, which settle the other pairs', async () => {
  await commit('boundaries', [areasFile()]);
  const placeId = await idOf('Aría');
  await workspace.call('places.setNeighbours', { placeId, neighbours: [await idOf('Isle')] });
  await expect(workspace.call('places.setNeighbours', { placeId, neighbours: [placeId] })).rejects.toThrow(
    /its own neighbour/,
  );
  await commit('boundaries', [areasFile([[AREAS[2][0], square(49, 12)]])]);
  expect(await neighbours()).toEqual({ Aría: 'Isle', Bel: '', Cor: 'Isle', Isle: 'Aría,Cor' });
});

test('a covariate with no places goes to every place', async () => {
  await importCounts();
  await commit('counts', [file('index.csv', 'month,enso\n2024-01,1.8\n2024-02,-0.5\n2024-03,1.1')]);
  const floods = file('floods.csv', 'date,floods\n2024-01-07,1\n2024-01-14,0\n2024-01-21,2');
  await expect(commit('counts', [floods])).rejects.toThrow(/--every-place/);
  await expect(commit('counts', [floods], { everyPlace: true })).rejects.toThrow(/another signal/);
  await commit('counts', [floods], { everyPlace: true, name: 'floods', counts: 'new' });
  const { signals, places } = await summary();
  expect(places).toHaveLength(3);
  expect(signals.map(({ name, placeIds }) => `${name} ${placeIds.length}`)).toEqual([
    'cases 3',
    'enso 3',
    'floods 3',
  ]);
});

test.each([
  ['counts', 'date,district,lat,lon,cases\n2024-01-07,Bel,15.5,45.5,3'],
  ['population', 'district,population\nBel,3000'],
  ['events', 'event_date,admin1,fatalities\n2024-01-07,Bel,3'],
  ['events', 'date,latitude,longitude\n2024-01-07,15.5,45.5'],
  [
    'grid',
    'date,lat,lon,rain\n2024-01-07,15,45,1\n2024-01-07,15,46,2\n2024-01-07,16,45,0\n2024-01-07,16,46,4',
  ],
])('a table of %s is known for one', async (kind, text) => {
  expect(await workspace.call('import.guess', { files: [file(`${made}.csv`, text)] })).toEqual([kind]);
});
