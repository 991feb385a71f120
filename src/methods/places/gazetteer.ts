import { nameKey } from '../../domain/names.ts';
import type { Place } from '../../domain/place.ts';

/** YE29, 029 and 29 may be one code, with and without its country prefix or leading zeros. */
function codeCore(code: string): string {
  return /^[a-z]{0,3}[-_ ]?0*(\d+)$/i.exec(code)?.[1] ?? code.toUpperCase();
}

const prefixOf = (code: string) => /^[a-z]*/i.exec(code)![0].toUpperCase();

/** Whether two codes with the same core may be the same: KE29 is not YE29. */
export function codesAgree(one: string, other: string): boolean {
  const prefixes = [prefixOf(one), prefixOf(other)];
  return codeCore(one) === codeCore(other) && (prefixes[0] === prefixes[1] || prefixes.includes(''));
}

function addTo(index: Map<string, Place[]>, key: string, place: Place): void {
  const places = index.get(key) ?? [];
  if (!places.includes(place)) index.set(key, [...places, place]);
}

/** A working copy of a project's places, indexed by name and code, to which a file's places are added. */
export class Gazetteer {
  readonly places = new Map<number, Place>();
  private byName = new Map<string, Place[]>();
  private byCode = new Map<string, Place[]>();
  private lastId = 0;
  private lastKnownId: number;

  constructor(known: readonly Place[]) {
    for (const place of structuredClone(known)) this.index(place);
    this.lastKnownId = this.lastId;
  }

  private index(place: Place): void {
    this.places.set(place.id, place);
    this.lastId = Math.max(this.lastId, place.id);
    for (const name of [place.name, ...place.aliases]) addTo(this.byName, nameKey(name), place);
    for (const code of place.codes) addTo(this.byCode, codeCore(code), place);
  }

  isNew(place: Place): boolean {
    return place.id > this.lastKnownId;
  }

  named(name: string): Place[] {
    return this.byName.get(nameKey(name)) ?? [];
  }

  /** The places with this very code or, failing that, with one that agrees with it. */
  coded(code: string): Place[] {
    const agreeing = (this.byCode.get(codeCore(code)) ?? []).filter(({ codes }) =>
      codes.some((own) => codesAgree(own, code)),
    );
    const exact = agreeing.filter(({ codes }) =>
      codes.some((own) => own.toUpperCase() === code.toUpperCase()),
    );
    return exact.length > 0 ? exact : agreeing;
  }

  /** Adds a place. If its name is taken, the qualifier, or else a number, tells it apart. */
  add(name: string, qualifier?: string | null): Place {
    let shown = qualifier ? `${name} (${qualifier})` : name;
    for (let number = 2; this.named(shown).length > 0; number++) shown = `${name} (${number})`;
    const aliases = shown === name ? [] : [name];
    const place = {
      id: this.lastId + 1,
      name: shown,
      aliases,
      codes: [],
      parentId: null,
      mergedInto: null,
      leftOut: false,
      populations: [],
      neighbours: [],
    };
    this.index(place);
    return place;
  }

  addAlias(place: Place, name: string): void {
    if (this.named(name).includes(place)) return;
    place.aliases.push(name);
    addTo(this.byName, nameKey(name), place);
  }

  /** A code stays with the first place that had it. */
  addCode(place: Place, code: string): void {
    if ((this.byCode.get(codeCore(code)) ?? []).some(({ codes }) => codes.includes(code))) return;
    place.codes.push(code);
    addTo(this.byCode, codeCore(code), place);
  }

  /** A part's own parts go with it, so that a merge is never more than one deep. */
  merge(part: Place, into: Place): void {
    const wholeId = into.mergedInto ?? into.id;
    if (wholeId === part.id) return;
    for (const place of this.places.values()) {
      if (place === part || place.mergedInto === part.id) place.mergedInto = wholeId;
    }
  }

  shownAs(place: Place): Place {
    return this.places.get(place.mergedInto ?? place.id)!;
  }
}
