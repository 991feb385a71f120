import { closeSync, readSync, openSync } from 'node:fs';
import { NetCDFReader, type Attribute } from 'netcdfjs';
import type { Container, Variable } from './conventions.ts';
import { lengthOf, stridesOf, type Range } from './grid.ts';

const HEADER_BYTES = 1 << 20;

const ARRAYS = {
  byte: Int8Array,
  short: Int16Array,
  int: Int32Array,
  float: Float32Array,
  double: Float64Array,
};

/** The library reads the header. It would load whole variables, so windows are read from the file here. */
export function openNetcdf3(path: string, readStart: (length: number) => Buffer): Container {
  const { variables, dimensions, recordDimension } = new NetCDFReader(readStart(HEADER_BYTES));
  const descriptor = openSync(path, 'r');

  function variable(name: string): Variable | undefined {
    const stored = variables.find((variable) => variable.name === name);
    if (!stored || !(stored.type in ARRAYS)) return undefined;
    const Values = ARRAYS[stored.type as keyof typeof ARRAYS];
    const size = Values.BYTES_PER_ELEMENT;
    const shape = stored.dimensions.map((id) => dimensions[id].size || recordDimension.length);
    const strides = stridesOf(shape).map((stride) => stride * size);
    // Records of several variables alternate, padded to four bytes. Those of a single one follow without a gap.
    if (stored.record && variables.filter(({ record }) => record).length > 1)
      strides[0] = recordDimension.recordStep!;

    function read(ranges: Range[]): ArrayLike<number> {
      const values = new Values(ranges.reduce((count, range) => count * lengthOf(range), 1));
      const bytes = Buffer.from(values.buffer);
      let filled = 0;
      const readRun = (position: number, length: number) => {
        if (readSync(descriptor, bytes, filled, length, position) < length)
          throw new Error('it ends too early');
        filled += length;
      };
      const visit = (depth: number, position: number): void => {
        if (depth === ranges.length) return readRun(position, size);
        const [start, end] = ranges[depth];
        if (depth === ranges.length - 1 && strides[depth] === size)
          return readRun(position + start * size, (end - start) * size);
        for (let index = start; index < end; index++) visit(depth + 1, position + index * strides[depth]);
      };
      visit(0, stored!.offset);
      if (size > 1) bytes[`swap${(8 * size) as 16 | 32 | 64}`]();
      return values;
    }

    return {
      shape,
      isSinglePrecision: size === 4,
      dimensions: () => stored.dimensions.map((id) => dimensions[id].name),
      attribute(key) {
        const { type, value } = (stored.attributes as Attribute[]).find(({ name }) => name === key) ?? {};
        return type === 'byte' ? Int8Array.from([value].flat() as number[]) : value;
      },
      read,
    };
  }
  return { names: variables.map(({ name }) => name), variable, close: () => closeSync(descriptor) };
}
