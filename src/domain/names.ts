/** Lower case, without accents, Arabic vowel signs or invisible marks. */
export function foldText(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|[\u064b-\u065f]|\u0640|[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, '')
    .toLowerCase();
}

/** Letters whose stroke is no separate accent, letters that keyboards write in two ways, and apostrophes that count as letters. */
const PLAIN_LETTERS: Partial<Record<string, string>> = {
  ...{ ł: 'l', đ: 'd', ø: 'o', ħ: 'h', ı: 'i', ɓ: 'b', ɗ: 'd', ƙ: 'k', ß: 'ss', æ: 'ae', œ: 'oe' },
  ...{ ک: 'ك', ی: 'ي', ى: 'ي', ة: 'ه' },
  ...{ ʻ: "'", ʼ: "'", ʽ: "'", ʾ: "'", ʿ: "'" },
};

/** What a name pasted from a web page or a terminal brings with it. */
const MARKUP = /<\/?(?:b|i|u|em|strong|span|br) ?\/?>|&nbsp;|\[[\d;]+m/g;

/** Names with the same key differ only in case, accents, spacing or punctuation. */
export function nameKey(name: string): string {
  // A mark between digits stays, so that ward 1-11 is not ward 11-1.
  return (
    foldText(name)
      .replace(MARKUP, '')
      .replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter)
      .replace(/(?<=\d)[^\p{L}\p{N}\p{M}]+(?=\d)|([^\p{L}\p{N}\p{M}]+)/gu, (_, mark) => (mark ? '' : '-')) ||
    name
  );
}

const TOTAL =
  /^((grand|sub|sous|gran)?(totals?|totale|totaux|totales)(general|generale|geral|national|nacional|country|cases|all)?|(national|country|overall)total|all|all(districts|regions|provinces|areas|states|governorates|counties|locations)|wholecountry|tous|todos|todas|toutes(lesregions|lesprovinces)?|touslesdistricts|todoelpais|todoopais|ensembledupays|overall|sum|cumul|cumulative|average|mean|moyenne|promedio|cfr|attackrate|ensemble|national|nacional|nationwide|(المجموع|الاجمالي|اجمالي)(العام|الكلي)?)$/;

/** "Total", "Grand total", "Total Nord" and the like: a sum of other rows, and not a place. */
export function isTotalName(name: string): boolean {
  return (
    TOTAL.test(nameKey(name)) ||
    /^(sub[- ]?|sous[- ]|s\/)?(total|totaux|[اإ]جمالي|مجموع)([\s:_-]|$)|[\s(_-](sub-?)?total\)?$/i.test(name)
  );
}
