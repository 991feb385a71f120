/** A clockwise ring, as shapefiles have them. */
export const square = (x: number, y: number, side = 1) => [
  [x, y],
  [x, y + side],
  [x + side, y + side],
  [x + side, y],
  [x, y],
];

export type Area = [properties: Record<string, string>, ring: number[][]];

export function geoJson(areas: Area[], extra = {}): string {
  const features = areas.map(([properties, ring]) => ({
    type: 'Feature',
    properties,
    geometry: { type: 'Polygon', coordinates: [ring] },
  }));
  return JSON.stringify({ type: 'FeatureCollection', ...extra, features });
}

/** The .shp and .dbf files of areas with one ring each. Text is written a byte to a letter. */
export function shapefile(areas: Area[]): { shp: Buffer; dbf: Buffer } {
  const records = areas.map(([, ring], index) => {
    const record = Buffer.alloc(56 + 16 * ring.length);
    record.writeInt32BE(index + 1, 0);
    record.writeInt32BE(record.length / 2 - 4, 4);
    record.writeInt32LE(5, 8);
    record.writeInt32LE(1, 44);
    record.writeInt32LE(ring.length, 48);
    ring.flat().forEach((value, at) => record.writeDoubleLE(value, 56 + 8 * at));
    return record;
  });
  const shp = Buffer.concat([Buffer.alloc(100), ...records]);
  shp.writeInt32BE(9994, 0);
  shp.writeInt32BE(shp.length / 2, 24);
  shp.writeInt32LE(5, 32);

  const fields = Object.keys(areas[0][0]);
  const head = Buffer.alloc(33 + 32 * fields.length);
  head.writeUInt32LE(areas.length, 4);
  head.writeUInt16LE(head.length, 8);
  head.writeUInt16LE(1 + 20 * fields.length, 10);
  fields.forEach((field, index) => head.write(`${field.padEnd(11, '\0')}C\0\0\0\0\x14`, 32 + 32 * index));
  head[head.length - 1] = 0x0d;
  const rows = areas.map(
    ([properties]) => ` ${fields.map((field) => properties[field].padEnd(20)).join('')}`,
  );
  return { shp, dbf: Buffer.concat([head, Buffer.from(rows.join(''), 'latin1')]) };
}
