import codes from 'i18n-iso-countries/codes.json' with { type: 'json' };
import arabic from 'i18n-iso-countries/langs/ar.json' with { type: 'json' };
import english from 'i18n-iso-countries/langs/en.json' with { type: 'json' };
import spanish from 'i18n-iso-countries/langs/es.json' with { type: 'json' };
import french from 'i18n-iso-countries/langs/fr.json' with { type: 'json' };
import { foldText } from '../../domain/names.ts';
import { OTHER_NAMES, USUAL_NAMES } from './country-names.ts';

export interface Country {
  /** Its usual English name. */
  name: string;
  iso2: string;
  iso3: string;
  /** Three digits. */
  numeric: string;
}

const SMALL_WORDS = new Set('the of and de du des d la le les l et del el los las y'.split(' '));
const SHORT_FORMS = new Map(Object.entries({ st: 'saint', rep: 'republic', dem: 'democratic' }));

/** Word order does not count, so that "Korea, Republic of" is "Republic of Korea". */
function keyOf(name: string): string {
  const words =
    foldText(name)
      .replace(/(?<=\b\p{L})\.(?=\p{L}\b)|['’](?=s\b)/gu, '')
      .replaceAll('ة', 'ه')
      .replaceAll('ى', 'ي')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .filter((word) => !SMALL_WORDS.has(word))
    .map((word) => SHORT_FORMS.get(word) ?? word.replace(/^ال/, ''))
    .sort()
    .join('');
}

const namesIn = ({ countries }: { countries: Record<string, string | string[]> }, iso2: string) =>
  [countries[iso2] ?? []].flat();

export const COUNTRIES: Country[] = codes.map(([iso2, iso3, numeric]) => ({
  name: USUAL_NAMES[iso2] ?? namesIn(english, iso2)[0],
  iso2,
  iso3,
  numeric,
}));

const byCode = new Map(
  COUNTRIES.flatMap((country) =>
    [country.iso2, country.iso3, country.numeric].map((code) => [code, country]),
  ),
);

/** A name as it looks once UTF-8 has been opened as Windows-1252 and saved again. */
const garbled = (name: string) => new TextDecoder('windows-1252').decode(new TextEncoder().encode(name));

let byName: Map<string, Country> | undefined;

/** Of two countries with one name, the later source wins: "Congo" is the Republic, as in ISO 3166. */
function indexNames(): Map<string, Country> {
  const sources: ((country: Country) => string[])[] = [
    ...[arabic, spanish, french, english].map(
      (language) => (country: Country) => namesIn(language, country.iso2),
    ),
    ({ iso2, name }) => [...(OTHER_NAMES[iso2]?.split('|') ?? []), garbled(name), name],
  ];
  return new Map(
    sources.flatMap((names) =>
      COUNTRIES.flatMap((country) => names(country).map((name) => [keyOf(name), country])),
    ),
  );
}

/** The country with this English, French, Spanish or Arabic name. */
export function countryNamed(text: string): Country | undefined {
  byName ??= indexNames();
  const country = byName.get(keyOf(text));
  const [, name, note] = /^([^(]+)\(([^)]*)\)\s*$/.exec(text) ?? [];
  // An abbreviation in brackets repeats the name. Other words, as in "Georgia (state)", may change it.
  return country ?? (/^(\p{Lu}{3,4}|the)$/u.test(note ?? '') ? byName.get(keyOf(name)) : undefined);
}

/** The country with this name or ISO 3166 code. */
export function countryOf(text: string): Country | undefined {
  const code = text.trim().toUpperCase();
  return countryNamed(text) ?? byCode.get(/^\d+$/.test(code) ? code.padStart(3, '0') : code);
}

const LONGEST_NAME = 7;

/** The one country that a name such as news_south-sudan_2020 mentions. Short words count only in capitals. */
export function countryMentioned(text: string): Country | undefined {
  const words = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(/[\p{L}\p{M}]+/gu) ?? [];
  if (/^[A-Z]{2,3}$/.test(text)) return countryOf(text);
  const found = new Set<Country>();
  for (let start = 0; start < words.length; start++) {
    for (let end = Math.min(words.length, start + LONGEST_NAME); end > start; end--) {
      const run = words.slice(start, end);
      const telling = words.length === 1 || run.some((word) => /.{4}|^\p{Lu}+$/u.test(word));
      const country = telling && countryNamed(run.join(' '));
      if (!country) continue;
      found.add(country);
      start = end - 1;
      break;
    }
  }
  return found.size === 1 ? [...found][0] : undefined;
}
