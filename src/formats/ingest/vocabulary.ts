import type { SignalKind } from '../../domain/signal.ts';
import type { Column } from '../tables/table.ts';
import { headerWords } from '../values/text.ts';

/** Tests a header for any of these words or phrases, which are folded as `headerWords` folds. */
export function anyOf(words: string): (header: string) => string | undefined {
  const pattern = new RegExp(`(?:^| )(${words})(?: |$)`);
  return (header) => pattern.exec(headerWords(header))?.[1];
}

export function exactly(words: string): (header: string) => boolean {
  const pattern = new RegExp(`^(?:${words})$`);
  return (header) => pattern.test(headerWords(header));
}

const RATIO_WORDS =
  'cfr|rates?|ratio|%|pct|percent|percentage|proportion|per \\d+|incidence|taux|letalite|tasa|letalidad|taxa';

export const says = {
  date: anyOf(
    'dates?|data|fecha|datum|day|jour|dia|period(?:e|o|id)?|time|timestamp|onset|weeks?|semaine|semana|month|mois|mes|التاريخ|تاريخ',
  ),
  plainDate: exactly('date|data|fecha|(time )?period(e|o| ?id)?|report(ing)? date|date (of )?report(ed)?'),
  start: anyOf(
    '(?:week)?start|starting|starts|begin|beginning|commencing|from|first day|week of$|w c|debut|(?:^|semaine )du$|premier jour|ini|inicio|desde|semana del?$',
  ),
  end: anyOf('end|ending|ends|ended|to|until|last day|fin|^au$|dernier jour|fim|hasta'),
  sent: anyOf('updated?|modified|entry|entered|submitted|submission|received|saisie|envoi'),
  /** What KoBo, ODK and web forms add to each answer. */
  ofForm: exactly(
    'uuid|submission time|(meta )?instance id|deviceid|completion time|horodateur|marca temporal',
  ),
  formTime: exactly('start|end|today|(start|end|completion) ?time|horodateur|marca temporal'),
  year: exactly(
    '(epi|iso|mmwr|report|reporting|nu)? ?(year|yr|annee|an|ano|anio|anno|السنة|العام)( (of |de )?(epi[a-z]*|onset|report[a-z]*|notif[a-z]*))?',
  ),
  week: anyOf('(epi|iso|mmwr|year)?(week|wk)|woy|ew|se|(num)?sem|semaine|semana|settimana|الاسبوع'),
  numberedWeek: exactly('(epi ?)?(w|wk|week|ew|s|se|sem|semaine|semana) \\d\\d?'),
  month: exactly('month|mo|mois|mes|mese|الشهر'),
  quarter: exactly('quarter|qtr|trimestre|الربع'),
  day: exactly('day|dy|jour|dia'),
  code: anyOf('p?codes?|codice|codigo|cod|id|uid|iso|fips|geoid|abbreviation'),
  codeAlone: exactly('p? ?code|codigo|iso( [23])?( code)?|fips|geoid'),
  population: anyOf(
    'pop|population|populations|poblacion|populacao|popolazione|inhabitants|habitants|habitantes|السكان',
  ),
  everyone: exactly(
    't|t tl|total|totale generale|total general|both sexes|people|persons|(total )?(pop|population)( total)?',
  ),
  partOfPopulation: anyOf(
    'f|m|males?|females?|men|women|under|over|u 5|urban|rural|density|growth|children|vaccinated|affected|displaced|covered',
  ),
  group: anyOf('age|ages|agegroup|eta|edad|idade|sex|sexe|sexo|gender'),
  ratio: anyOf(RATIO_WORDS),
  derived: anyOf(`${RATIO_WORDS}|scaled?|cent(?:er|re)|log`),
  /** Only the whole header tells, since Centre and Long An are places. */
  besidePlaces: exactly('lat|latitude|lon|long|longitude|id|code|(.+ )?year|woy|column \\d+|unnamed.*'),
  notAValue: anyOf(
    'lat|latitude|latitudine|lon|long|lng|longitude|longitudine|id|p?code|codice|codigo|fips|uid|year|woy|column \\d+|unnamed',
  ),
  counter: exactly(
    '|no|nr|s n|sn|sl no|ordre|index|row|x|(epi ?|iso ?|mmwr ?)?(week|wk)( no| number| num)?|sem|semaine|semana|month|day|quarter|age( in)?( years| yrs| months)?|edad|idade|time|numerator|denominator|factor|multiplier|divisor',
  ),
  deaths: anyOf(
    'deaths?|dead|died|fatalities|deces|muertes|fallecidos|defunciones|obitos|mortes|الوفيات|وفيات',
  ),
  cases: anyOf('cases?|cas|casos|casi|الحالات|حالات|الاصابات'),
  onlyCases: exactly('(new |total |cumulative )?(confirmed|suspected|infected)'),
  qualifier: anyOf(
    'total|daily|weekly|monthly|reported|probables?|suspects?|confirm[a-z]+|severe|imported|\\d+',
  ),
  otherPeople: anyOf('admissions?|hospitali[sz]ations?|recovered|tests?|consultations?|vaccinated|doses'),
  weather: anyOf('temp|temperature|humidity|wind|ndvi'),
  anyValue: anyOf('value|valeur|valor|count|number|n|total|observed|observation'),
  plainValue: exactly('values?|valeur|valor|count|number|n|total|observed|observation|obs value|result'),
  variable: exactly(
    '(variable|indicator|indicateur|indicador|target|data ?element|data|donnees|datos|dados|dx|measure|metric|signal|series|disease|maladie|pathologie|enfermedad|doenca|agravo|المرض) ?(name|id|code)?',
  ),
  category: anyOf('type|status|category|outcome|classification|categorie|tipo'),
  issued: exactly('as ?of( date)?|issued?( date)?|version'),
  rain: anyOf('rain|rainfall|precip|precipitation|pluie|lluvia|chuva'),
};

const KIND_WORDS: [SignalKind, ReturnType<typeof anyOf>][] = [
  [
    'cumulative',
    anyOf('cum|cumul|cumulative|cumulated|cumules?|cumulatifs?|acumulad[oa]s?|running total|to date'),
  ],
  ['new', anyOf('new|nouveaux?|nouvelles|nuev[oa]s|nov[oa]s|nuovi')],
  [
    'level',
    anyOf(
      'active|actifs|activos|current|currently|beds|occupancy|occupied|temp|temperature|humidity|price|ndvi',
    ),
  ],
];

/** The kind of number that a column's header or HXL tag states. */
export function statedKind({ header, tag }: Pick<Column, 'header' | 'tag'>): SignalKind | undefined {
  if (/\+total\b/.test(tag) && !/\+(new|active)\b/.test(tag)) return 'cumulative';
  return KIND_WORDS.find(([, test]) => test(header) ?? test(tag))?.[0];
}

/** From the largest kind of area to the smallest. */
const PLACE_WORDS = [
  'country|countries|pays|pais|stato|adm(?:in)? 0',
  'regions?|regione|regiao|states?|estado|uf|provinces?|provincia|governorates?|gov|gouvernorat|wilaya|oblast|departement|departamento|department|adm(?:in)? 1|المحافظة|محافظة',
  'districts?|distrito|county|counties|lga|zone|zs|ds|woreda|prefecture|cercle|canton|adm(?:in)? 2|المديرية|مديرية',
  'locations?|loc|places?|areas?|org ?unit|organisation ?unit|organisationunitname|unite d organisation|unidade? organiza[a-z]+|ou|lieu|localite|localidad|lugar|jurisdiction|المنطقة',
  'subdistrict|subcounty|upazila|chiefdom|commune|comuna|municipality|municipio|city|town|ville|ward|village|camp|site|facility|adm(?:in)? [34]',
].map(anyOf);

/** The word by which a column says that it holds places, and how small such places are, from 0 for countries. */
export function placeWord({
  header,
  tag,
}: Pick<Column, 'header' | 'tag'>): { word: string; depth: number } | undefined {
  for (const text of [tag, header]) {
    const depth = PLACE_WORDS.findLastIndex((test) => test(text));
    if (depth >= 0) return { word: PLACE_WORDS[depth](text)!, depth };
  }
  return undefined;
}
