/** English, French, Spanish, Portuguese and Italian, without accents. */
const MONTH_NAMES = [
  'january janvier enero janeiro gennaio',
  'february fevrier febrero fevereiro febbraio',
  'march mars marzo marco',
  'april avril abril aprile',
  'may mai mayo maio maggio',
  'june juin junio junho giugno',
  'july juillet julio julho luglio',
  'august aout agosto',
  'september septembre septiembre setiembre setembro settembre',
  'october octobre octubre outubro ottobre',
  'november novembre noviembre novembro',
  'december decembre diciembre dezembro dicembre',
].map((names) => names.split(' '));

/** The month, from 1, that a folded name or its first three or more letters stand for. */
export function monthNumber(word: string): number | undefined {
  const months = MONTH_NAMES.flatMap((names, index) =>
    names.some((name) => name.startsWith(word)) ? [index + 1] : [],
  );
  return word.length >= 3 && months.length === 1 ? months[0] : undefined;
}
