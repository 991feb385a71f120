/** A place's cells, as positions in an array of values, and the area that it shares with each. */
export interface ZoneCells {
  cells: Int32Array;
  areas: Float64Array;
}

/** Grids of land leave out coastal cells, so a small share must do; less than this says too little of the place. */
const LEAST_KNOWN = 0.1;

/** The area-weighted mean, minimum and maximum of the cells that have a value, and their share of the area. */
export function zoneStatistics(
  { cells, areas }: ZoneCells,
  values: Float64Array,
): [mean: number, minimum: number, maximum: number, known: number] {
  let [sum, known, whole, minimum, maximum] = [0, 0, 0, Infinity, -Infinity];
  for (let index = 0; index < cells.length; index++) {
    const value = values[cells[index]];
    whole += areas[index];
    if (Number.isNaN(value)) continue;
    sum += areas[index] * value;
    known += areas[index];
    if (value < minimum) minimum = value;
    if (value > maximum) maximum = value;
  }
  return known > LEAST_KNOWN * whole ? [sum / known, minimum, maximum, known / whole] : [NaN, NaN, NaN, 0];
}
