import type { Boundary } from '../../domain/boundary.ts';
import { PREVIEW_ROWS, type ImportChanges } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { shownNeighbours, shownPlaceIds, type Place } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted, listed } from '../../domain/words.ts';
import type { Layer } from '../../formats/boundaries/layer.ts';
import { readLayers } from '../../formats/boundaries/read.ts';
import { readLabels } from '../../formats/ingest/labels.ts';
import { columnQuestion, Unsettled } from '../../formats/ingest/questions.ts';
import { PLACE_ROLES, type PlaceRoles } from '../../formats/ingest/roles.ts';
import { neighbouringPairs } from '../../methods/geometry/neighbours.ts';
import { Gazetteer } from '../../methods/places/gazetteer.ts';
import { detectAreaRoles } from './area-roles.ts';
import { describeColumns } from './describe.ts';
import { matchLabels, placeChanges } from './gather.ts';
import { notice, planWith, type Context, type ImportPlan, type PlanInput } from './plan.ts';

type Reading = Layer & { roles: PlaceRoles; matched: number };

/** The layer that the user chose, or else the one that finds the most places with the fewest areas. */
function chooseLayer(layers: Layer[], { choices, project }: PlanInput): Reading {
  const headers = Object.values(choices.columns ?? {}).filter(Boolean);
  const chosen = layers.filter(
    ({ name }) => choices.sheet === undefined || [name, name.replace(/\.\w+$/, '')].includes(choices.sheet),
  );
  if (chosen.length === 0)
    throw new Refusal(
      `There is no layer "${choices.sheet}". Choose one of ${listed(
        layers.map(({ name }) => name),
        30,
      )}.`,
    );
  const fitting = chosen.filter(({ table }) =>
    headers.every((header) => table.sources[0].headers.includes(header)),
  );
  const known = new Gazetteer(project.places);
  return (fitting.length > 0 ? fitting : chosen.slice(0, 1))
    .map((layer) => ({ ...layer, ...detectAreaRoles(layer.table, choices, known) }))
    .sort((one, other) => other.matched - one.matched || one.boundaries.length - other.boundaries.length)[0];
}

function checkReading(
  { where, choices, project, inspection }: Context,
  { table, roles, matched }: Reading,
): void {
  if (inspection.sheets.length > 1 && matched === 0 && choices.sheet === undefined) {
    throw new Unsettled({
      step: 'columns',
      message: `There are several layers of areas: ${listed(inspection.sheets, 10)}. Choose the one that your counts are reported by.`,
      option: '--sheet LAYER',
      answers: inspection.sheets.map((sheet) => ({ label: sheet, choices: { sheet } })),
    });
  }
  const headers = table.columns.map(({ header }) => header);
  if (headers.length === 0)
    throw new Refusal(`${where} has outlines but no names for them. Save it again with its attributes.`);
  const isChosen = choices.columns?.location ?? choices.columns?.code;
  if (roles.location && (matched > 0 || isChosen || project.places.every((place) => place.documentsOnly)))
    return;
  const cause = roles.location
    ? `no property holds the names or codes of the project's places, such as ${listed(inspection.knownPlaces.slice(0, 3))}`
    : 'no property plainly names the areas';
  const candidates = [...new Set([roles.location?.header ?? headers[0], ...headers])];
  throw new Unsettled(
    columnQuestion(
      `${where}: ${cause}. Choose the one that names them, among ${listed(headers, 30)}.`,
      'location',
      candidates,
    ),
  );
}

/** Each place's outline. Several features of one place, such as its islands, go together. */
function outlinePlaces(
  context: Context,
  { table, roles, boundaries }: Reading,
): { places: Place[]; outlines: Map<number, Boundary> } {
  const { inspection } = context;
  const { labels, codes } = readLabels(roles, table.rowNumbers.length, '');
  const usable = [...boundaries.keys()].filter(
    (row) => boundaries[row].length > 0 && labels[codes[row]].name !== '',
  );
  for (const row of usable) {
    labels[codes[row]].rows++;
    // Areas exist side by side, like places that report on the same day.
    labels[codes[row]].days = [0];
  }
  inspection.preview = {
    headers: ['location', 'code', 'polygons'],
    rows: usable
      .slice(0, PREVIEW_ROWS)
      .map((row) => [labels[codes[row]].name, labels[codes[row]].code ?? '', String(boundaries[row].length)]),
  };
  const { places, placeOf, notices } = matchLabels(
    context,
    labels.filter(({ rows }) => rows > 0),
  );
  for (const message of notices) notice(context, message);
  const used = usable.filter((row) => placeOf.has(labels[codes[row]]));
  inspection.rows = { ...inspection.rows, used: used.length, leftOut: boundaries.length - used.length };
  if (usable.length < boundaries.length)
    notice(
      context,
      `${counted(boundaries.length - usable.length, 'feature')} left out for having no name or no outline.`,
    );
  if (used.length === 0)
    throw new Refusal(`${context.where} has no areas left to import. Check the places left out.`);
  const byPlace = Map.groupBy(used, (row) => placeOf.get(labels[codes[row]])!.id);
  return {
    places,
    outlines: new Map([...byPlace].map(([id, rows]) => [id, rows.flatMap((row) => boundaries[row])])),
  };
}

/** Tells which places end up with no outline or no neighbour, and returns the number of borders. */
function noticeGaps(
  context: Context,
  places: Place[],
  outlined: number[],
  pairs: [number, number][],
): number {
  const derived = new Map(places.map((place) => [place.id, { ...place, neighbours: [] as number[] }]));
  for (const [one, other] of pairs) {
    derived.get(one)!.neighbours.push(other);
    derived.get(other)!.neighbours.push(one);
  }
  const neighbours = shownNeighbours([...derived.values()]);
  const shownAs = shownPlaceIds(places);
  const shown = (ids: number[]) => new Set(ids.flatMap((id) => shownAs.get(id) ?? []));
  const drawn = shown(outlined);
  const reporting = shown(context.project.signals.flatMap(({ placeIds }) => [...placeIds]));
  const tell = (ids: Iterable<number>, words: string) => {
    const names = [...ids].map((id) => derived.get(id)!.name);
    if (names.length > 0) notice(context, `${words}: ${listed(names, 20)}.`);
  };
  tell(
    reporting.difference(drawn),
    'These places have counts but no boundary, and so no neighbours and no place on a map',
  );
  if (reporting.size > 0) tell(drawn.difference(reporting), 'These areas have no counts');
  tell(
    [...drawn].filter((id) => neighbours.get(id)!.length === 0),
    'These border no other place',
  );
  return [...neighbours.values()].flat().length / 2;
}

function planChanges(
  context: Context,
  reading: Reading,
  stored: Map<number, Boundary>,
): ImportChanges | null {
  const { project, inspection } = context;
  inspection.roles = [...PLACE_ROLES];
  inspection.columns = describeColumns(reading.table, { roles: reading.roles, signals: [] });
  checkReading(context, reading);
  const { places, outlines } = outlinePlaces(context, reading);
  const boundaries = new Map(
    [...outlines].filter(([id, outline]) => JSON.stringify(outline) !== JSON.stringify(stored.get(id))),
  );
  const changed = placeChanges(project.places, places, new Map());
  if (boundaries.size + changed.length === 0) return null;

  const all = new Map([...stored, ...outlines]);
  const parents = new Map(places.map(({ id, parentId }) => [id, parentId]));
  const neighbours = neighbouringPairs(all).filter(
    ([one, other]) => parents.get(one) !== other && parents.get(other) !== one,
  );
  const borders = noticeGaps(context, places, [...all.keys()], neighbours);
  inspection.summary = `Boundaries for ${counted(outlines.size, 'place')}, with ${counted(borders, 'pair')} of neighbours.`;
  return { places: changed, signals: [], boundaries, neighbours };
}

export async function planBoundaries(input: PlanInput, progress: Progress): Promise<ImportPlan> {
  const layers = await readLayers(input.files, input.choices.encoding);
  progress(0.6);
  const reading = chooseLayer(layers, input);
  return planWith(reading.table, input.choices, input.project, (context) => {
    if (layers.length > 1)
      Object.assign(context.inspection, { sheets: layers.map(({ name }) => name), sheet: reading.name });
    return planChanges(context, reading, input.boundaries);
  });
}
