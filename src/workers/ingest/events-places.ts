import type { ImportQuestion } from '../../domain/ingest.ts';
import { nameKey } from '../../domain/names.ts';
import type { Place, PlaceLabel } from '../../domain/place.ts';
import { counted, listed } from '../../domain/words.ts';
import type { EventRoles } from '../../formats/events/layout.ts';
import { readDegrees } from '../../formats/ingest/coordinates.ts';
import { valueAt } from '../../formats/ingest/columns.ts';
import { readLabels } from '../../formats/ingest/labels.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import { cellAt, combinations, type Column } from '../../formats/tables/table.ts';
import { isMissing } from '../../formats/values/text.ts';
import { nearest, spellingOf } from '../../methods/places/spelling.ts';
import { pointTest } from '../../methods/zones/locate.ts';
import { matchLabels } from './gather.ts';
import { notice, type Context } from './plan.ts';
import type { Zone } from './zonal.ts';

export interface Placing {
  /** The project's places as they would be. */
  places: Place[];
  /** The places of which the file tells, also by having no event there. */
  covered: Place[];
  /** The places in which a row's event counts; undefined if the row does not say where it was. */
  placesOf: (row: number) => Place[] | undefined;
  /** Why a row counts nowhere, to follow the row's name. */
  explain: (row: number) => string;
}

const MOST_SUGGESTED = 200;

export function placeByCoordinates(
  context: Context,
  zones: Zone[],
  latitude: Column,
  longitude: Column,
): Placing {
  const { project } = context;
  const [norths, easts] = [readDegrees(latitude, 90), readDegrees(longitude, 360)];
  const tests = zones.map(({ boundary }) => pointTest(boundary));
  const { codes, firstRows } = combinations([latitude, longitude], latitude.codes.length);
  const covered = zones.map(({ place }) => place);
  const found = firstRows.map((row) => {
    const [north, east] = [valueAt(norths, row) ?? NaN, valueAt(easts, row) ?? NaN];
    if (Number.isNaN(north + east)) return undefined;
    return covered.filter((_, zone) => tests[zone](east > 180 ? east - 360 : east, north));
  });
  const parentIds = new Set(project.places.map(({ parentId }) => parentId));
  const placed = new Set(covered);
  const lacking = project.places.filter(
    (place) => place.mergedInto === null && !place.leftOut && !placed.has(place) && !parentIds.has(place.id),
  );
  if (lacking.length > 0) {
    const message = `These places have no boundary, so their events are unknown: ${listed(lacking.map(({ name }) => name))}.`;
    notice(context, message);
  }
  return {
    places: project.places,
    covered,
    placesOf: (row) => found[codes[row]],
    explain: (row) =>
      `latitude "${cellAt(latitude, row)}", longitude "${cellAt(longitude, row)}" is ${found[codes[row]] ? 'outside every boundary' : 'not a position in decimal degrees'}`,
  };
}

function strangersQuestion(
  where: string,
  strangers: PlaceLabel[],
  likely: Map<string, string>,
): ImportQuestion {
  const names = [...new Set(strangers.map(({ name }) => name))];
  const unlikely = names.filter((name) => !likely.has(name));
  const pairs = [...likely].map(([name, place]) => `${name} as ${place}`);
  const options = names.slice(0, 20).map((name) => `--alias "${name}=${likely.get(name) ?? 'PLACE'}"`);
  return {
    step: 'places',
    message: `${where}: ${counted(names.length, 'name matches', 'names match')} no place of the project: ${listed(names, 20)}. Say which place each one is, or leave it out.`,
    option: `${options.join(' ')}, or --drop NAME`,
    answers: [
      likely.size > 0
        ? { label: `Count ${listed(pairs, 20)}`, choices: { aliases: Object.fromEntries(likely) } }
        : { label: `Leave out ${listed(unlikely)}`, choices: { drop: unlikely } },
    ],
  };
}

/** A misspelt name would leave its place with false zeros, so every unknown name is asked about. A project with no places takes the file's. */
export function placeByName(context: Context, roles: EventRoles, rows: number[], rowCount: number): Placing {
  const { where, choices, project, inspection } = context;
  const { labels, codes } = readLabels(roles, rowCount, choices.location ?? '');
  for (const row of rows) labels[codes[row]].rows++;
  const named = labels.filter(({ name, rows }) => rows > 0 && (!isMissing(name) || /^[A-Z]{2}$/.test(name)));
  const matching = matchLabels(context, named);
  const byId = new Map(matching.places.map((place) => [place.id, place]));
  const shown = new Map(
    [...matching.placeOf].map(([label, place]) => [label, byId.get(place.mergedInto ?? place.id)!]),
  );

  const knownIds = new Set(project.places.map(({ id }) => id));
  const wanted = new Set(
    Object.entries(choices.aliases ?? {}).flatMap(([from, to]) => (from === to ? nameKey(to) : [])),
  );
  const isStranger = (place?: Place) => place && !knownIds.has(place.id) && !wanted.has(nameKey(place.name));
  const strangers = named.filter((label) => isStranger(shown.get(label)));
  if (strangers.length > 0 && knownIds.size > 0) {
    const spellings = project.places.flatMap((place) =>
      [place.name, ...place.aliases].map((name) => ({ ...spellingOf(name), place })),
    );
    const likely = new Map<string, string>();
    for (const { name } of strangers.slice(0, MOST_SUGGESTED)) {
      const [near] = nearest(name, spellings);
      if (near) likely.set(name, near.place.name);
    }
    inspection.places = matching.matches.map((match, index) =>
      isStranger(shown.get(named[index]))
        ? {
            ...match,
            place: null,
            outcome: 'left-out',
            reason: 'no place of the project has this name',
            suggestion: likely.get(match.name) ?? null,
          }
        : match,
    );
    throw new Unsettled(strangersQuestion(where, strangers, likely));
  }
  const notices = [...matching.notices];
  if (strangers.length > 0)
    notices.push(`The project had no places, and takes these: ${listed(strangers.map(({ name }) => name))}.`);
  for (const message of notices) notice(context, message);

  // A file of provinces says nothing of their districts, so only places at a level that it names get zeros.
  const levelOf = ({ parentId }: Place): number => (parentId === null ? 0 : 1 + levelOf(byId.get(parentId)!));
  const levels = new Set([...shown.values()].map(levelOf));
  const dropped = new Set(choices.drop?.map(nameKey));
  const covered = roles.location
    ? matching.places.filter(
        (place) =>
          place.mergedInto === null && levels.has(levelOf(place)) && !dropped.has(nameKey(place.name)),
      )
    : [];
  const isNamed = new Set(named);
  const found = labels.map((label) =>
    shown.has(label) ? [shown.get(label)!] : isNamed.has(label) ? [] : undefined,
  );
  return {
    places: matching.places,
    covered: [...new Set([...covered, ...shown.values()])],
    placesOf: (row) => found[codes[row]],
    explain: (row) =>
      found[codes[row]] ? `${labels[codes[row]].name} is left out` : 'the event has no place',
  };
}
