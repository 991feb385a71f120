import { basename } from 'node:path';
import { Refusal } from '../../domain/refusal.ts';
import {
  lengthOf,
  stridesOf,
  type Grid,
  type GridFile,
  type Range,
  type Stamp,
  type Window,
} from './grid.ts';
import { refuseWildTimes, stampOfName, stampsOfName, timeReader } from './times.ts';

/** An array in a NetCDF or HDF5 file. */
export interface Variable {
  shape: number[];
  isSinglePrecision: boolean;
  dimensions(): string[];
  attribute(name: string): unknown;
  read(ranges: Range[]): ArrayLike<number>;
}

export interface Container {
  names: string[];
  variable(name: string): Variable | undefined;
  close(): void;
}

const AXES: Record<keyof Window, RegExp> = {
  columns: /^(n?lon|longitude|x)$/i,
  rows: /^(n?lat|latitude|y)$/i,
  layers: /^((valid_)?time|date|day|t)$/i,
};
/** What NetCDF puts in cells that were never written. */
const DEFAULT_FILL = 9.969209968386869e36;

const textOf = (variable: Variable, name: string) => String(variable.attribute(name) ?? '').trim();
const unitOf = (variable: Variable) => textOf(variable, 'units') || textOf(variable, 'Units');
const valuesOf = (variable: Variable) =>
  Float64Array.from(variable.read(variable.shape.map((length) => [0, length])));

function numbersOf(variable: Variable, name: string): number[] {
  const value = variable.attribute(name) ?? [];
  return (typeof value === 'object' ? Array.from(value as ArrayLike<unknown>) : [value]).map(Number);
}

function validRangeOf(variable: Variable): Grid['valid'] {
  const [lowest = numbersOf(variable, 'valid_min')[0], highest = numbersOf(variable, 'valid_max')[0]] =
    numbersOf(variable, 'valid_range');
  return [lowest ?? -Infinity, highest ?? Infinity];
}

/** A part of a grid from 0° to 360° that crosses Greenwich runs 358, 359, 0, 1. */
function unwrapped(longitudes: Float64Array): Float64Array {
  const wrap = longitudes.findIndex((degrees, index) => degrees < longitudes[index - 1] - 180);
  return longitudes.map((degrees, index) => (index < wrap ? degrees - 360 : degrees));
}

/** Reads a container by the CF conventions, and the habits of NASA's files where they depart from them. */
export function gridFileOf(path: string, container: Container): GridFile {
  const fileName = basename(path);
  const axisOf = (dimension: string) =>
    (Object.keys(AXES) as (keyof Window)[]).find((axis) => AXES[axis].test(dimension));
  const coordinate = (axis: keyof Window, dimension?: string) =>
    container.variable(dimension ?? '') ??
    container.variable(container.names.find((name) => AXES[axis].test(name)) ?? '');

  function centres(axis: keyof Window, dimension: string, length: number): Float64Array {
    const variable = coordinate(axis, dimension);
    if (variable?.shape.length !== 1 || variable.shape[0] !== length)
      throw new Refusal(`${fileName} gives no degrees for "${dimension}". Download it with its coordinates.`);
    const values = valuesOf(variable);
    // In single precision, 44.05 is stored as 44.049999.
    return variable.isSinglePrecision ? values.map((degrees) => Math.round(degrees * 1e4) / 1e4) : values;
  }

  function timesOf(dimension: string | undefined, layers: number): Pick<Grid, 'stamps' | 'isDatedByDay'> {
    const time = coordinate('layers', dimension);
    const unit = time ? unitOf(time) : '';
    const counts = time && (time.shape[0] ?? 1) === layers ? valuesOf(time) : undefined;
    if (!time || !counts || !unit) {
      // ERA5's monthly means may be dated by numbers such as 20210301.
      const starts = Array.from(counts ?? []).flatMap((count) => stampOfName(String(count))?.start ?? []);
      const stamps =
        starts.length === layers ? starts.map((start) => ({ start })) : stampsOfName(fileName, path, layers);
      return { stamps, isDatedByDay: true };
    }
    const momentOf = timeReader(fileName, unit, textOf(time, 'calendar'));
    const bounds = container.variable(textOf(time, 'bounds'));
    const ends = bounds && valuesOf(bounds).map(momentOf);
    const named = layers === 1 ? stampOfName(fileName, path) : undefined;
    const stamps = Array.from(counts, (count, layer): Stamp => {
      const start = momentOf(count);
      if (named?.end && /^3B/.test(fileName)) return named;
      if (ends && ends[2 * layer + 1] > ends[2 * layer])
        return { start: ends[2 * layer], end: ends[2 * layer + 1] };
      return { start };
    });
    refuseWildTimes(fileName, stamps);
    return { stamps, isDatedByDay: /^(day|month)/i.test(unit) };
  }

  function grid(name: string): Grid {
    const variable = container.variable(name)!;
    const dimensions = variable.dimensions();
    const axes = dimensions.map(axisOf);
    const { shape } = variable;
    const extra = axes.findIndex((axis, index) => !axis && shape[index] > 1);
    if (extra >= 0 || !axes.includes('rows') || !axes.includes('columns')) {
      throw new Refusal(
        `${fileName}: "${name}" has the dimensions ${dimensions.join(', ')}. Only time, latitude and longitude can be read: download a single level or member on a latitude-longitude grid.`,
      );
    }
    const [layers, rows, columns] = (['layers', 'rows', 'columns'] as const).map((axis) =>
      axes.indexOf(axis),
    );
    const fills = ['_FillValue', 'missing_value', 'CodeMissingValue'].flatMap((key) =>
      numbersOf(variable, key),
    );
    const [scale = 1] = numbersOf(variable, 'scale_factor');
    const [offset = 0] = numbersOf(variable, 'add_offset');
    return {
      variable: name,
      unit: unitOf(variable),
      longitudes: unwrapped(centres('columns', dimensions[columns], shape[columns])),
      latitudes: centres('rows', dimensions[rows], shape[rows]),
      ...timesOf(dimensions[layers], shape[layers] ?? 1),
      scale,
      offset,
      // Packed files disagree on whether their range is that of the stored values.
      valid: scale === 1 && offset === 0 ? validRangeOf(variable) : undefined,
      fills: [...fills, DEFAULT_FILL],
      read(window) {
        const ranges = axes.map((axis): Range => (axis ? window[axis] : [0, 1]));
        const strides = stridesOf(ranges.map(lengthOf));
        return {
          values: variable.read(ranges),
          strides: { layers: strides[layers] ?? 0, rows: strides[rows], columns: strides[columns] },
        };
      },
    };
  }

  const has = (name: string) => {
    const variable = container.variable(name);
    const axes = variable && variable.shape.length > 1 ? variable.dimensions().map(axisOf) : [];
    return axes.includes('rows') && axes.includes('columns');
  };
  return { variables: () => container.names.filter(has), has, grid, close: () => container.close() };
}
