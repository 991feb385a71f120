import { IMPORT_LIMITS, type ImportChoices, type PlaceMatch } from '../../domain/ingest.ts';
import { nameKey } from '../../domain/names.ts';
import type { Place } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted } from '../../domain/words.ts';
import { COUNTRIES, countryNamed, countryOf } from '../../methods/places/countries.ts';
import { nearest, spellingOf } from '../../methods/places/spelling.ts';

const SPELLINGS = COUNTRIES.map(({ name }) => ({ name, ...spellingOf(name) }));

/** What becomes of each place name that documents give. */
export class PlaceNames {
  readonly matches: PlaceMatch[] = [];
  private byName = new Map<string, PlaceMatch>();
  /** Each place's first spelling, by its key. */
  private spellings = new Map<string, string>();
  private known: Set<string>;
  private aliases: Map<string, string>;
  private dropped: Set<string>;

  constructor(places: Place[], { aliases = {}, drop = [] }: ImportChoices) {
    for (const place of places) {
      for (const name of [...place.aliases, place.name]) this.spellings.set(nameKey(name), place.name);
    }
    this.known = new Set(places.map(({ name }) => name));
    this.aliases = new Map(Object.entries(aliases).map(([from, to]) => [nameKey(from), to]));
    this.dropped = new Set(drop.flatMap((name) => [name, countryNamed(name)?.name ?? name]).map(nameKey));
  }

  /** Counts a row. Among districts or states, `takesCodes` is false: there CA is not Canada. */
  count(name: string, takesCodes: boolean): PlaceMatch {
    const match = this.byName.get(name) ?? this.add(name, takesCodes);
    match.rows++;
    return match;
  }

  private add(name: string, takesCodes: boolean): PlaceMatch {
    if (this.matches.length === IMPORT_LIMITS.places) {
      throw new Refusal(
        `The files name more than the limit of ${counted(IMPORT_LIMITS.places, 'place')}. Check which column holds the places.`,
      );
    }
    const resolve = takesCodes ? countryOf : countryNamed;
    const alias = this.aliases.get(nameKey(name)) ?? this.aliases.get(nameKey(resolve(name)?.name ?? name));
    const country = resolve(alias ?? name);
    const place = country?.name ?? this.spellings.get(nameKey(alias ?? name)) ?? alias ?? name.normalize();
    if (!country) this.spellings.set(nameKey(place), place);
    const match: PlaceMatch = {
      name,
      code: country?.iso3 ?? null,
      rows: 0,
      place,
      outcome: this.known.has(place) ? 'known' : place === name ? 'new' : 'joined',
      reason: alias ? 'as you chose' : country ? 'the same country' : 'the same name',
      suggestion:
        country || alias || !takesCodes || this.known.has(place)
          ? null
          : (nearest(name, SPELLINGS)[0]?.name ?? null),
    };
    if (this.dropped.has(nameKey(name)) || this.dropped.has(nameKey(place))) {
      Object.assign(match, { place: null, outcome: 'left-out', reason: 'as you chose', suggestion: null });
    }
    this.byName.set(name, match);
    this.matches.push(match);
    return match;
  }
}
