import type { Day } from '../../domain/day.ts';
import { nameKey } from '../../domain/names.ts';
import type { Place, PlaceLabel } from '../../domain/place.ts';
import { codesAgree, Gazetteer } from './gazetteer.ts';

/** The place to which a label's rows are stored, and why. */
export interface Assignment {
  place: Place;
  reason: string;
}

export function shareADay(one: readonly PlaceLabel[], other: readonly PlaceLabel[]): boolean {
  if (one.length === 0 || other.length === 0) return false;
  const days = new Set<Day>(one.flatMap((label) => label.days));
  return other.some((label) => label.days.some((day) => days.has(day)));
}

/** Finds or adds the place for each of a file's labels, by name, parent and code. */
export class Matcher {
  readonly gazetteer: Gazetteer;
  readonly assignments = new Map<PlaceLabel, Assignment>();
  private labelsByPlace = new Map<Place, PlaceLabel[]>();
  private labelsByName: Map<string, PlaceLabel[]>;
  private trustsCodes: boolean;
  private namesAreCodes: boolean;

  constructor(labels: readonly PlaceLabel[], known: readonly Place[]) {
    this.gazetteer = new Gazetteer(known);
    this.labelsByName = Map.groupBy(labels, ({ name }) => nameKey(name));
    // Two files may number their places in unrelated ways, so codes are checked on the places that match by name.
    const checks = labels.flatMap(({ name, code }) => {
      const [place, namesake] = this.gazetteer.named(name);
      if (code === null || !place || namesake || place.codes.length === 0) return [];
      return place.codes.some((own) => codesAgree(own, code));
    });
    const agreeing = checks.filter(Boolean).length;
    this.trustsCodes = agreeing > 0 && agreeing >= 0.9 * checks.length;
    const coded = labels.filter(({ name }) => this.gazetteer.coded(name).length === 1);
    this.namesAreCodes = coded.length >= 0.8 * labels.length;
  }

  labelsOf(place: Place): PlaceLabel[] {
    return this.labelsByPlace.get(place) ?? [];
  }

  assign(label: PlaceLabel, place: Place, reason: string): void {
    this.assignments.set(label, { place, reason });
    this.labelsByPlace.set(place, [...this.labelsOf(place), label]);
    this.gazetteer.addAlias(place, label.name);
    if (label.code !== null) this.gazetteer.addCode(place, label.code);
  }

  /** Whether two labels with the same name are different places. */
  private areApart(one: PlaceLabel, other: PlaceLabel): boolean {
    const sameCode = one.code !== null && other.code !== null ? codesAgree(one.code, other.code) : undefined;
    if (one.parent && other.parent && nameKey(one.parent) !== nameKey(other.parent)) {
      return !sameCode || shareADay([one], [other]);
    }
    return sameCode === false && shareADay([one], [other]);
  }

  /** The places of this name that the label's parent and code do not rule out. */
  namesakes(label: PlaceLabel): Place[] {
    const { gazetteer } = this;
    const hasCode = (place: Place) => label.code !== null && gazetteer.coded(label.code).includes(place);
    const underParent = (place: Place) =>
      label.parent !== null && gazetteer.named(label.parent).some(({ id }) => id === place.parentId);
    const possible = gazetteer
      .named(label.name)
      .filter((place) => !this.labelsOf(place).some((other) => this.areApart(label, other)))
      .filter((place) => !label.parent || place.parentId === null || underParent(place) || hasCode(place));
    const ownName = (place: Place) => !label.parent && nameKey(place.name) === nameKey(label.name);
    for (const test of [underParent, hasCode, ownName]) {
      if (possible.some(test)) return possible.filter(test);
    }
    const isParent = (place: Place) =>
      label.parent !== null &&
      gazetteer.named(label.parent).includes(place) &&
      [...gazetteer.places.values()].some(({ parentId }) => parentId === place.id);
    return possible.filter((place) => !isParent(place));
  }

  matchByName(label: PlaceLabel): boolean {
    const [place, rival] = this.namesakes(label);
    if (!place || rival) return false;
    const alike = nameKey(place.name) === nameKey(label.name);
    this.assign(
      label,
      place,
      place.name === label.name
        ? 'same name'
        : alike
          ? 'same name, written differently'
          : 'a name that it is known by',
    );
    return true;
  }

  matchByCode(label: PlaceLabel): boolean {
    const code = label.code ?? (this.namesAreCodes ? label.name : null);
    if (code === null) return false;
    const coded = this.gazetteer.coded(code);
    // A place that came from a file of codes alone has its code for a name.
    const namedByCode = /^[a-z]+[-_.]?\d/i.test(code) ? this.gazetteer.named(code) : [];
    const [place, rival] = coded.length > 0 ? coded : namedByCode;
    if (!place || rival || shareADay([label], this.labelsOf(place))) return false;
    const distinctive = namedByCode.includes(place) || (/[a-z]/i.test(code) && place.codes.includes(code));
    const inThisFile = this.labelsOf(place).some((other) => other.code === code);
    if (label.code !== null && !this.trustsCodes && !distinctive && !inThisFile) return false;
    this.assign(label, place, `same code, ${code}`);
    return true;
  }

  addPlace(label: PlaceLabel, reason = 'not in the project yet'): Place {
    const shared =
      this.gazetteer.named(label.name).length > 0 ||
      this.labelsByName.get(nameKey(label.name))!.some((other) => this.areApart(label, other));
    const place = this.gazetteer.add(label.name, shared ? (label.parent ?? label.code) : null);
    this.assign(label, place, shared ? 'another place has the same name' : reason);
    return place;
  }

  /** Parents come last, so that a district keeps its name when its province has the same one. */
  addParents(): void {
    const { gazetteer } = this;
    for (const [{ parent }, { place }] of this.assignments) {
      if (parent === null || place.parentId !== null) continue;
      const namesakes = gazetteer.named(parent);
      const whole =
        namesakes.find(
          (other) => other.parentId === null && this.labelsOf(other).every((label) => label.parent === null),
        ) ?? gazetteer.add(parent, namesakes.length > 0 ? 'wider area' : null);
      place.parentId = whole.id;
    }
  }
}
