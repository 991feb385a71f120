import type { ImportChoices } from '../../domain/ingest.ts';
import { ColumnChoice, detectPlaceRoles, mostly, type PlaceRoles } from '../../formats/ingest/roles.ts';
import { placeWord, says } from '../../formats/ingest/vocabulary.ts';
import { cellAt, combinations, type Column, type Table } from '../../formats/tables/table.ts';
import type { Gazetteer } from '../../methods/places/gazetteer.ts';

/** Mapping programs number their features, and those numbers are nobody's codes. */
const ROW_NUMBER = /^(fid|objectid|ogc_fid|gid|cartodb_id)(_\d+)?$/i;

const distinctCount = ({ cells }: Column) => cells.length - 1;

/** The first column with the highest score, if that is above zero. */
function best(columns: Column[], score: (column: Column) => number): Column | undefined {
  const scores = columns.map(score);
  const highest = Math.max(0, ...scores);
  return highest > 0 ? columns[scores.indexOf(highest)] : undefined;
}

/** With no places to compare with: words that tell nearly all the areas apart, best under a heading that says so. */
function likelyNames(columns: Column[]): Column | undefined {
  const worded = columns.filter((column) =>
    mostly(column, (cell) => /\p{L}{2}/u.test(String(cell)) && !/^[A-Z._-]+\d[\w.]*$/.test(String(cell))),
  );
  const most = Math.max(0, ...worded.map(distinctCount));
  return best(
    worded.filter((column) => distinctCount(column) >= 0.7 * most),
    (column) =>
      1 +
      2 * Number(/name|nom/i.test(column.header) || placeWord(column) !== undefined) +
      Number(mostly(column, (cell) => /[a-z]/.test(String(cell)))),
  );
}

/** The properties that name the areas, and how many of the project's places they find. */
export function detectAreaRoles(
  table: Table,
  choices: ImportChoices,
  known: Gazetteer,
): { roles: PlaceRoles; matched: number } {
  const choice = new ColumnChoice(table, choices.columns);
  const aliases = new Map(Object.entries(choices.aliases ?? {}));
  const found = (lookUp: 'named' | 'coded') => (column?: Column) =>
    new Set(
      column?.cells.slice(1).flatMap((cell) => known[lookUp](aliases.get(String(cell)) ?? String(cell))),
    ).size;
  const [byName, byCode] = [found('named'), found('coded')];
  const usable = (free: Column[]) => free.filter(({ header }) => !ROW_NUMBER.test(header));
  const holdsCodes = ({ header }: Column) => says.code(header) !== undefined || /code$/i.test(header);
  const mayBeCodes = (column: Column) =>
    holdsCodes(column) ||
    placeWord(column) !== undefined ||
    mostly(column, (cell) => /^[a-z]/i.test(String(cell)));

  const givenCode = choice.given('code') ?? undefined;
  const location = choice.take('location', (free) => {
    const named = best(usable(free), byName);
    if (named) return named;
    const coded = givenCode ?? best(usable(free).filter(mayBeCodes), byCode);
    return byCode(coded) > 0
      ? coded
      : (likelyNames(usable(free)) ?? givenCode ?? usable(free).find(holdsCodes));
  });
  if (!location) return { roles: {}, matched: 0 };

  const rows = [...table.rowNumbers.keys()];
  const agreement = (column: Column) =>
    rows.filter((row) => {
      const named = known.named(String(cellAt(location, row)));
      return known.coded(String(cellAt(column, row))).some((place) => named.includes(place));
    }).length;
  /** One code to a name, but for a few namesakes. */
  const fitsNames = (column: Column) =>
    distinctCount(column) >= distinctCount(location) &&
    distinctCount(column) <= 1.5 * distinctCount(location);
  const code = choice.take('code', (free) => {
    const fitting = usable(free).filter(fitsNames);
    const agreeing = best(fitting, (column) =>
      2 * agreement(column) > byName(location) ? agreement(column) : 0,
    );
    return agreeing ?? fitting.find((column) => holdsCodes(column) && !/^id$/i.test(column.header));
  });

  // The larger area is needed only to tell namesakes apart.
  const columns = { ...choices.columns, location: location.header, code: code?.header ?? '' };
  const larger = detectPlaceRoles(new ColumnChoice(table, columns)).parent;
  const hasNamesakes =
    larger && combinations([location, larger], rows.length).firstRows.length > location.cells.length - 1;
  return {
    roles: {
      location,
      code: code === location ? undefined : code,
      parent: choice.given('parent') || hasNamesakes ? larger : undefined,
    },
    matched: Math.max(byName(location), byCode(code ?? location)),
  };
}
