import { basename } from 'node:path';
import { fromArrayBuffer, fromFile, type GeoTIFFImage } from 'geotiff';
import { Refusal } from '../../domain/refusal.ts';
import { lengthOf, type Grid, type GridFile } from './grid.ts';
import { openIfFirstOfMonth, stampOfName, stampsOfName } from './times.ts';

const PROJECTED = 1;
const PIXEL_IS_POINT = 2;
/** CHIRPS marks the sea with this, and does not say so in the file. */
const CHIRPS_FILL = -9999;

function centresOf(fileName: string, image: GeoTIFFImage): Pick<Grid, 'longitudes' | 'latitudes'> {
  const keys = image.getGeoKeys();
  const directory = image.getFileDirectory();
  const matrix = directory.getValue('ModelTransformation');
  const isPlaced = matrix ? matrix[1] === 0 && matrix[4] === 0 : directory.hasTag('ModelTiepoint');
  if (!isPlaced || keys?.GTModelTypeGeoKey === PROJECTED) {
    throw new Refusal(
      `${fileName} is not on a latitude-longitude grid. Save it in WGS 84 (EPSG:4326), for instance with QGIS.`,
    );
  }
  const [west, north] = image.getOrigin();
  const [width, height] = matrix ? [matrix[0], matrix[5]] : image.getResolution();
  const half = keys?.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0 : 0.5;
  return {
    longitudes: new Float64Array(image.getWidth()).map((_, column) => west + (column + half) * width),
    latitudes: new Float64Array(image.getHeight()).map((_, row) => north + (row + half) * height),
  };
}

/** One variable, whose bands are successive times, dated by their descriptions or by the file's name. */
export async function openGeotiff(path: string, unpacked?: Uint8Array): Promise<GridFile> {
  const fileName = basename(path);
  const tiff = await (unpacked ? fromArrayBuffer(new Uint8Array(unpacked).buffer) : fromFile(path));
  const isChirps = /chirp/i.test(fileName);
  const variable = isChirps ? 'precipitation' : 'value';

  async function grid(): Promise<Grid> {
    const image = await tiff.getImage();
    const bands = await Promise.all(
      Array.from({ length: image.getSamplesPerPixel() }, (_, band) => image.getGDALMetadata(band)),
    );
    const described = bands.flatMap((band) => stampOfName(String(band?.DESCRIPTION ?? ''), path) ?? []);
    return {
      variable,
      unit: String(bands[0]?.UNITTYPE ?? (isChirps ? 'mm' : '')),
      ...centresOf(fileName, image),
      stamps: openIfFirstOfMonth(
        described.length === bands.length ? described : stampsOfName(fileName, path, bands.length),
      ),
      isDatedByDay: true,
      scale: Number(bands[0]?.SCALE ?? 1),
      offset: Number(bands[0]?.OFFSET ?? 0),
      fills: [image.getGDALNoData() ?? CHIRPS_FILL],
      async read({ layers, rows, columns }) {
        const samples = Array.from({ length: lengthOf(layers) }, (_, index) => layers[0] + index);
        const window = [columns[0], rows[0], columns[1], rows[1]];
        return {
          values: await image.readRasters({ window, samples, interleave: true }),
          strides: { layers: 1, columns: samples.length, rows: samples.length * lengthOf(columns) },
        };
      },
    };
  }
  return {
    variables: () => [variable],
    has: (name) => name === variable,
    grid,
    close: async () => void (await tiff.close()),
  };
}
