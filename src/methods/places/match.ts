import type { ImportChoices, ImportQuestion, PlaceMatch } from '../../domain/ingest.ts';
import { isTotalName, nameKey } from '../../domain/names.ts';
import type { Place, PlaceLabel } from '../../domain/place.ts';
import { listed } from '../../domain/words.ts';
import { Matcher, shareADay } from './matcher.ts';
import { nearest, oneExtendsOther, spellingOf } from './spelling.ts';

export interface PlaceMatching {
  /** The project's places as they would be. */
  places: Place[];
  /** For each label that is not left out, the place to which its rows are stored. */
  placeOf: Map<PlaceLabel, Place>;
  matches: PlaceMatch[];
  notices: string[];
  questions: ImportQuestion[];
}

type PlaceChoices = Pick<ImportChoices, 'aliases' | 'drop'> & {
  /** Labels whose values are the sum of the others'. */
  sums?: PlaceLabel[];
};

/** Comparing every name with every other takes too long beyond this many pairs. */
const MOST_COMPARISONS = 4e6;

/** A label answers to its name, its code, and the name that tells it from a namesake. */
function keysOf({ name, code, parent }: PlaceLabel): string[] {
  return [`${name} (${parent})`, `${name} (${code})`, name, code ?? name].map(nameKey);
}

/** A chain such as A=B, B=C leads from A to C. */
function finalTargets(aliases: Record<string, string>): Map<string, string> {
  const targets = new Map(Object.entries(aliases).map(([from, to]) => [nameKey(from), to.trim()]));
  const follow = (to: string, steps: number): string =>
    steps > 0 && targets.has(nameKey(to)) ? follow(targets.get(nameKey(to))!, steps - 1) : to;
  return new Map([...targets].map(([from, to]) => [from, follow(to, targets.size)]));
}

/** Names that report on the same days are parts of the target; otherwise they are other names for it. */
function applyAliases(matcher: Matcher, name: string, labels: PlaceLabel[]): void {
  const { gazetteer } = matcher;
  const target = gazetteer.named(name)[0] ?? gazetteer.coded(name)[0] ?? gazetteer.add(name);
  const strands = [
    matcher.labelsOf(target),
    ...Map.groupBy(labels, (label) => nameKey(`${label.name} ${label.parent}`)).values(),
  ];
  const areParts =
    strands.some((strand, index) => shareADay(strand, strands.slice(0, index).flat())) ||
    [...gazetteer.places.values()].some(({ mergedInto }) => mergedInto === target.id);
  for (const label of labels) {
    if (!matcher.matchByName(label)) {
      if (areParts) matcher.addPlace(label);
      else matcher.assign(label, target, 'as you chose');
    }
    const { place } = matcher.assignments.get(label)!;
    if (place !== target) gazetteer.merge(place, target);
  }
}

function ambiguity(label: PlaceLabel, places: Place[]): ImportQuestion {
  return {
    step: 'places',
    message: `"${label.name}" could be ${listed(places.map(({ name }) => name)).replace(/ and (?!.* and )/, ' or ')}. Say which, or choose a column of parents or codes.`,
    option: `--alias "${label.name}=${places[0].name}"`,
    answers: places.map(({ name }) => ({ label: name, choices: { aliases: { [label.name]: name } } })),
  };
}

/** For each new place, an earlier one that it may be a misspelling of: alike, and never reporting on the same day. */
function suggestions(matcher: Matcher): Map<Place, string> {
  const { gazetteer } = matcher;
  const places = [...gazetteer.places.values()];
  const added = places.filter(
    (place) => gazetteer.isNew(place) && place.mergedInto === null && matcher.labelsOf(place).length > 0,
  );
  const suggested = new Map<Place, string>();
  if (added.length * places.length > MOST_COMPARISONS) return suggested;
  const spellings = places.flatMap((place) =>
    [place.name, ...place.aliases].map((name) => ({ ...spellingOf(name), place })),
  );
  for (const place of added) {
    const own = spellingOf(place.name);
    const extended = spellings.filter((other) => oneExtendsOther(own, other));
    const likely = [...nearest(place.name, spellings), ...extended].find(
      (other) =>
        other.place.id < place.id &&
        other.place.id !== place.parentId &&
        (place.parentId === null || [null, place.parentId].includes(other.place.parentId)) &&
        !shareADay(matcher.labelsOf(place), matcher.labelsOf(other.place)),
    );
    if (likely) suggested.set(place, likely.place.name);
  }
  return suggested;
}

/** A name to merge or leave out that the file does not have is harmless, unless it is a slip for one that it has. */
function checkUnused(names: string[], labels: readonly PlaceLabel[], matching: PlaceMatching): void {
  const spellings = names.length > 0 ? labels.map(({ name }) => ({ ...spellingOf(name), name })) : [];
  for (const name of names) {
    const [likely] = nearest(name, spellings);
    const message = `No place in the file is named "${name}".`;
    if (!likely) matching.notices.push(message);
    else
      matching.questions.push({
        step: 'places',
        message: `${message} If you mean "${likely.name}", give that name.`,
        option: '',
        answers: [],
      });
  }
}

/**
 * Provinces listed among their own districts on the same days. Such a row has no parent, or shares one with other
 * provinces. A district that is only named like a province, as Washington County is, lies among districts.
 */
function widerAreas(labels: readonly PlaceLabel[]): Set<PlaceLabel> {
  const byParent = Map.groupBy(
    labels.filter(({ parent }) => parent !== null),
    ({ parent }) => nameKey(parent!),
  );
  const holdsOthers = (label: PlaceLabel) =>
    nameKey(label.name) !== nameKey(label.parent ?? '') &&
    shareADay([label], byParent.get(nameKey(label.name)) ?? []);
  const listedAsParents = [...byParent.values()].flatMap((siblings) => {
    const holding = siblings.filter(holdsOthers);
    return holding.length > Math.max(1, siblings.length / 2) ? holding : [];
  });
  return new Set([
    ...labels.filter((label) => label.parent === null && holdsOthers(label)),
    ...listedAsParents,
  ]);
}

/** Decides which of the project's places, or which new one, each name in a file stands for. */
export function matchPlaces(
  labels: readonly PlaceLabel[],
  known: readonly Place[],
  choices: PlaceChoices = {},
): PlaceMatching {
  const targets = finalTargets(choices.aliases ?? {});
  const dropped = new Set(choices.drop?.map(nameKey));
  const targetOf = (label: PlaceLabel) => targets.get(keysOf(label).find((key) => targets.has(key)) ?? '');
  const isTotal = (label: PlaceLabel) => isTotalName(label.name) || isTotalName(label.parent ?? '');
  const onlyTotals = labels.every(isTotal);
  const wider = widerAreas(labels.filter((label) => !isTotal(label)));
  const leftOut = new Map<PlaceLabel, string>();
  for (const label of labels) {
    if (keysOf(label).some((key) => dropped.has(key))) leftOut.set(label, 'as you chose');
    else if (targetOf(label) !== undefined) continue;
    else if (!onlyTotals && isTotal(label)) leftOut.set(label, 'a total, not a place');
    else if (wider.has(label)) leftOut.set(label, 'a total of the places in it');
    else if (choices.sums?.includes(label)) leftOut.set(label, 'the sum of other places');
  }
  const kept = labels.filter((label) => !leftOut.has(label));
  const byTarget = Map.groupBy(kept, (label) => {
    const target = targetOf(label);
    return target !== undefined && nameKey(target) !== nameKey(label.name) ? nameKey(target) : null;
  });

  const matcher = new Matcher(kept, known);
  const { gazetteer } = matcher;
  const matching: PlaceMatching = { places: [], placeOf: new Map(), matches: [], notices: [], questions: [] };
  // Names that the project knows go first, so that a code cannot take their place.
  for (const label of (byTarget.get(null) ?? []).filter((label) => !matcher.matchByName(label))) {
    if (matcher.matchByName(label) || matcher.matchByCode(label)) continue;
    const namesakes = matcher.namesakes(label);
    if (namesakes.length > 1) matching.questions.push(ambiguity(label, namesakes));
    else matcher.addPlace(label);
  }
  for (const [key, parts] of byTarget) if (key !== null) applyAliases(matcher, targetOf(parts[0])!, parts);
  const inFile = new Set(labels.flatMap(keysOf));
  const absent = [...Object.keys(choices.aliases ?? {}), ...(choices.drop ?? [])].filter(
    (name) => !inFile.has(nameKey(name)),
  );
  for (const name of absent) {
    const [[place], target] = [gazetteer.named(name), targets.get(nameKey(name))];
    if (place && target !== undefined)
      gazetteer.merge(place, gazetteer.named(target)[0] ?? gazetteer.add(target));
  }
  checkUnused(
    absent.filter((name) => gazetteer.named(name).length === 0),
    kept.filter((label) => targetOf(label) === undefined),
    matching,
  );
  matcher.addParents();
  const apart = [...matcher.assignments].filter(
    ([{ name, parent }, { place }]) =>
      parent !== null &&
      gazetteer.isNew(place) &&
      gazetteer.named(name).some((other) => !gazetteer.isNew(other) && other.parentId !== null),
  );
  if (apart.length > 0) {
    matching.notices.push(
      `Kept apart from the project's places of the same name, which lie in other wider areas: ${listed([...new Set(apart.map(([, { place }]) => place.name))])}. If they are the same, use --alias, or choose no column of parents (--column parent=).`,
    );
  }

  const suggested = suggestions(matcher);
  matching.places = [...gazetteer.places.values()];
  matching.matches = labels.map((label): PlaceMatch => {
    const { name, code, rows } = label;
    const assignment = matcher.assignments.get(label);
    if (!assignment) {
      return {
        name,
        code,
        rows,
        place: null,
        outcome: 'left-out',
        reason: leftOut.get(label) ?? 'several places have this name',
        suggestion: null,
      };
    }
    const { place, reason } = assignment;
    matching.placeOf.set(label, place);
    const whole = gazetteer.shownAs(place);
    const match = { name, code, rows, place: whole.name, reason, suggestion: suggested.get(place) ?? null };
    if (whole !== place) return { ...match, outcome: 'merged', reason: `a part of ${whole.name}` };
    if (reason === 'as you chose') return { ...match, outcome: 'merged' };
    if (gazetteer.isNew(place))
      return { ...match, outcome: matcher.labelsOf(place)[0] === label ? 'new' : 'joined' };
    return { ...match, outcome: name === place.name ? 'known' : 'joined' };
  });
  return matching;
}
