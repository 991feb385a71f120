/** English, French, Spanish, Portuguese, Italian and Arabic, without accents. */
const MONTH_NAMES = [
  'january janvier enero janeiro gennaio يناير',
  'february fevrier febrero fevereiro febbraio فبراير',
  'march mars marzo marco مارس',
  'april avril abril aprile ابريل',
  'may mai mayo maio maggio مايو',
  'june juin junio junho giugno يونيو',
  'july juillet julio julho luglio يوليو',
  'august aout agosto اغسطس',
  'september septembre septiembre setiembre setembro settembre سبتمبر',
  'october octobre octubre outubro ottobre اكتوبر',
  'november novembre noviembre novembro نوفمبر',
  'december decembre diciembre dezembro dicembre ديسمبر',
].map((names) => names.split(' '));

/** The month, from 1, that a folded name or its first three or more letters stand for. */
export function monthNumber(word: string): number | undefined {
  const months = MONTH_NAMES.flatMap((names, index) =>
    names.some((name) => name.startsWith(word)) ? [index + 1] : [],
  );
  return word.length >= 3 && months.length === 1 ? months[0] : undefined;
}
