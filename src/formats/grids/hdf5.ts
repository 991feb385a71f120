import { resolve } from 'node:path';
import { Dataset, File, Group, ready } from 'h5wasm/node';
import type { Container, Variable } from './conventions.ts';

const once = <Value>(compute: () => Value) => {
  let value: Value | undefined;
  return () => (value ??= compute());
};

function variableOf(dataset: Dataset, attributeNames: (dataset: Dataset) => string[]): Variable {
  const { shape, size } = dataset.metadata;
  const names = once(() => attributeNames(dataset));
  const attribute = (name: string) =>
    names().includes(name) ? dataset.get_attribute(name, true) : undefined;
  return {
    shape: shape ?? [],
    isSinglePrecision: size === 4,
    attribute,
    dimensions: once(() => {
      const listed = String(attribute('DimensionNames') ?? '').split(',');
      // NASA's subsetter keeps the list of a variable whose dimensions it has changed, so attached scales come first.
      return shape!.map(
        (_, index) =>
          dataset.get_attached_scales(index)[0]?.split('/').at(-1) ??
          (listed.length === shape!.length ? listed[index].trim() : ''),
      );
    }),
    read(ranges) {
      const values = ranges.length > 0 ? dataset.slice(ranges) : [Number(dataset.value)];
      return values instanceof BigInt64Array || values instanceof BigUint64Array
        ? Float64Array.from(values, Number)
        : (values as ArrayLike<number>);
    },
  };
}

/** NetCDF-4 is HDF5. IMERG's half-hourly and monthly files keep their arrays in the group Grid. */
export async function openHdf5(path: string): Promise<Container> {
  const library = await ready;
  library.activate_throwing_error_handler();
  const file = new File(resolve(path), 'r');
  const nested = file.keys().includes('Grid') ? file.get('Grid') : null;
  const group = nested instanceof Group ? nested : file;
  const names = group.keys();
  const variables = new Map<string, Variable | undefined>();
  const attributeNames = (dataset: Dataset) => library.get_attribute_names(file.file_id, dataset.path);
  return {
    names,
    variable(name) {
      if (!variables.has(name) && names.includes(name)) {
        const entity = group.get(name);
        variables.set(name, entity instanceof Dataset ? variableOf(entity, attributeNames) : undefined);
      }
      return variables.get(name);
    },
    close: () => void file.close(),
  };
}
