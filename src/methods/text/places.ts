import { nameKey } from '../../domain/names.ts';
import type { Place } from '../../domain/place.ts';
import { countryOf } from '../places/countries.ts';

/** Finds the project's place for each document, and makes those that it lacks. */
export class DocumentPlaces {
  readonly added: Place[] = [];
  readonly #ids = new Map<string, number>();
  readonly #nextId: number;

  constructor(places: readonly Place[], nextId: number) {
    this.#nextId = nextId;
    // Later entries win: a place's own name over an alias, and that over another name for its country.
    // Names of two letters are no guide, since Bo is a district and not Bolivia.
    for (const { id, name } of places) {
      const country = name.length > 2 && countryOf(name);
      if (country) this.#ids.set(nameKey(country.name), id);
    }
    for (const { id, aliases } of places) for (const alias of aliases) this.#ids.set(nameKey(alias), id);
    for (const { id, name } of places) this.#ids.set(nameKey(name), id);
  }

  idOf(name: string): number {
    const key = nameKey(name);
    if (!this.#ids.has(key)) {
      const id = this.#nextId + this.added.length;
      const country = countryOf(name);
      const codes = country?.name === name ? [country.iso2, country.iso3] : [];
      this.added.push({
        id,
        name,
        codes,
        aliases: [],
        parentId: null,
        mergedInto: null,
        leftOut: false,
        populations: [],
        neighbours: [],
      });
      this.#ids.set(key, id);
    }
    return this.#ids.get(key)!;
  }
}
