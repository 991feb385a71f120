/** English, French, Spanish, Portuguese, Italian and Arabic (of Egypt, the Levant and the Maghreb), without accents. */
const MONTH_NAMES = [
  'january janvier enero janeiro gennaio يناير كانون_الثاني جانفي',
  'february fevrier febrero fevereiro febbraio فبراير شباط فيفري',
  'march mars marzo marco مارس اذار',
  'april avril abril aprile ابريل نيسان افريل',
  'may mai mayo maio maggio مايو ايار',
  'june juin junio junho giugno يونيو حزيران جوان',
  'july juillet julio julho luglio يوليو تموز جويلية',
  'august aout agosto اغسطس اب اوت',
  'september septembre septiembre setiembre setembro settembre سبتمبر ايلول',
  'october octobre octubre outubro ottobre اكتوبر تشرين_الاول',
  'november novembre noviembre novembro نوفمبر تشرين_الثاني',
  'december decembre diciembre dezembro dicembre ديسمبر كانون_الاول',
].map((names) => names.split(' ').map((name) => name.replace('_', ' ')));

/** The month, from 1, that a folded name or its first three or more letters stand for. */
export function monthNumber(word: string): number | undefined {
  const months = MONTH_NAMES.flatMap((names, index) =>
    names.some((name) => (word.length < 3 ? name === word : name.startsWith(word))) ? [index + 1] : [],
  );
  return months.length === 1 ? months[0] : undefined;
}
