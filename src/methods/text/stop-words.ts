import lists from 'stopwords-iso/stopwords-iso.json' with { type: 'json' };
import { tokenise } from './tokenise.ts';

const LISTS: Record<string, string[]> = lists;

/** ISO 639-1 codes. */
export const LANGUAGES = Object.keys(LISTS);

/** The general lists hold these, but in news of an outbreak they name a subject. */
const SUBJECTS: Record<string, string> = {
  en: `case cases test home work working state states world research fire face ill bill open opening opened
    order orders system group groups area areas young younger older free goods computer information member
    members room rooms interest index help affected novel problem problems results number numbers uk eu un`,
  fr: 'état personne personnes retour ouvert ouverte ouverts essai',
  es: 'estado estados trabajo trabajar empleo pais',
  ar: 'زيارة قوة عين',
};

/** Words of reporting, of the calendar and of web pages, which the general lists lack. */
const REPORTING: Record<string, string> = {
  en: `told telling tells stated stating announced announces announcing reported reports reporting report explained
    explains adding adds add noting notes stressed emphasized emphasised commented declared informed spoke speaking
    mentioned recalled replied wrote writes asked ask called calls continue continues continued including include
    includes included expected remain remains remained time times day days week weeks month months yesterday tomorrow
    tonight morning evening afternoon earlier ago monday tuesday wednesday thursday friday saturday sunday january
    february march april june july august september october november december jan feb apr jun jul aug sep sept oct
    nov dec mr mrs ms dr prof lot lots bit big set left read photo photos image images getty reuters afp https
    percent cent people`,
  fr: `déclaré indiqué annoncé expliqué ajouté précisé affirmé souligné estimé explique indique précise ajoute
    affirme faire faut hier demain jour jours semaine semaines mois an ans année déjà également lundi mardi mercredi
    jeudi vendredi samedi dimanche janvier février mars avril mai juin juillet août septembre octobre novembre
    décembre afp http https www`,
  es: `anunció declaró destacó aseguran explica señala afirma mañana semana semanas mes meses año años lunes martes
    miércoles jueves viernes sábado domingo enero febrero marzo abril mayo junio julio agosto septiembre octubre
    noviembre diciembre efe http https www`,
  ar: `قالت أعلن أضاف أوضح أكدت أشار وأشار ذكر ذكرت صرح الأحد الاثنين الثلاثاء الأربعاء الخميس الجمعة السبت
    وعلى وإلى والتي والذي وهذا وهذه وذلك ومع وبعد ولكن تكون وفق وفقا عبر http https www`,
};

/** The list of a language, as words are tokenised. */
export function stopWordsOf(language: string): Set<string> {
  const words = new Set(tokenise([...(LISTS[language] ?? []), REPORTING[language] ?? ''].join(' ')));
  for (const word of tokenise(SUBJECTS[language] ?? '')) words.delete(word);
  return words;
}

/** The language whose stop words are commonest in the texts; English if none are found. */
export function languageOf(texts: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const text of texts)
    for (const word of tokenise(text.slice(0, 2000))) counts.set(word, (counts.get(word) ?? 0) + 1);
  let best = { language: 'en', score: 0 };
  for (const language of LANGUAGES) {
    // The root favours many matching words over a few that are common in another language too.
    let score = 0;
    for (const word of new Set(LISTS[language])) score += Math.sqrt(counts.get(word) ?? 0);
    if (score > best.score) best = { language, score };
  }
  return best.language;
}

/** A text is in another language if that list has twice as many of its words as the collection's own, and this many more. */
const CLEAR_LEAD = 5;
const FEWEST_TEXTS = 3;
const LEAST_SHARE = 0.01;

/** The other languages of a mixed collection, from the terms of a sample of its texts. */
export function otherLanguages(texts: readonly string[][], own: ReadonlySet<string>): string[] {
  const entries = LANGUAGES.flatMap((language) =>
    [...stopWordsOf(language)].map((word) => ({ word, language })),
  );
  const listings = Map.groupBy(entries, ({ word }) => word);
  const found = texts.flatMap((terms) => {
    const words = [...new Set(terms)];
    const matches = Map.groupBy(
      words.flatMap((word) => listings.get(word) ?? []),
      ({ language }) => language,
    );
    const best = [...matches.values()].sort((one, other) => other.length - one.length).at(0) ?? [];
    return best.length >= 2 * words.filter((word) => own.has(word)).length + CLEAR_LEAD
      ? best[0].language
      : [];
  });
  return [...Map.groupBy(found, (language) => language)].flatMap(([language, { length }]) =>
    length >= Math.max(FEWEST_TEXTS, LEAST_SHARE * texts.length) ? language : [],
  );
}
