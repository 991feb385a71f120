import type { Column } from '../tables/table.ts';
import { parseNumber } from '../values/numbers.ts';
import { headerWords } from '../values/text.ts';
import type { ParsedColumn } from './columns.ts';
import type { ColumnChoice, Roles } from './roles.ts';

export const COORDINATE_ROLES = ['latitude', 'longitude'] as const;

const HEADERS = {
  latitude: /(^| )(lat|latitude|latitud|latitudine)( |$)|^y$/,
  longitude: /(^| )(lon|long|lng|longitude|longitud|longitudine)( |$)|^x$/,
};

export function detectCoordinateRoles(choice: ColumnChoice): Roles<(typeof COORDINATE_ROLES)[number]> {
  const [latitude, longitude] = COORDINATE_ROLES.map((role) =>
    choice.take(role, (free) =>
      free.findLast(({ header, tag }) => HEADERS[role].test(headerWords(tag || header))),
    ),
  );
  return { latitude, longitude };
}

/** Degrees never reach a thousand, so a comma in them is a decimal mark. */
export function readDegrees(column: Column, most: number): ParsedColumn<number> {
  const values = column.cells.map((cell) => {
    const degrees = parseNumber(cell, String(cell).includes(',') ? 'comma' : 'point');
    return degrees !== undefined && Math.abs(degrees) <= most ? degrees : undefined;
  });
  return { ...column, values };
}
