/** Builds a table once for each length. A run meets only a few lengths. */
export function perLength<Table>(build: (length: number) => Table): (length: number) => Table {
  const tables: Table[] = [];
  return (length) => (tables[length] ??= build(length));
}

/** Working space that is reused, uncleared: allocating a typed array costs more than most features do. */
export function scratch(): (length: number) => Float64Array {
  return perLength((length) => new Float64Array(length));
}

export function integerScratch(): (length: number) => Int32Array {
  return perLength((length) => new Int32Array(length));
}
