import { foldText } from '../../domain/names.ts';
import type { Cell } from '../tables/table.ts';

/** Folded text with Western digits and plain signs, and without the apostrophe or ="…" that keeps a spreadsheet's cell as text. */
export function plainText(cell: Cell): string {
  const text = String(cell);
  if (/^[\d.,/-]*$/.test(text)) return text;
  return foldText(text)
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[०-९০-৯]/g, (digit) => String((digit.charCodeAt(0) % 16) - 6))
    .replaceAll('،', ',')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/^'|^="|"$/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

const MISSING =
  /^(|-+|\.+|\?+|#?n[/.]?[adr]\.?|s[/.]?d\.?|nan|<?null>?|<na>|\\n|none|missing|unknown|unkn?|no data|no report|not (available|reported|applicable|known|recorded)|tbd|inconnu|manquant|non (disponible|renseigne|rapporte|communique)e?s?|pas de (donnees?|rapport)|s[/.]i\.?|sin informacion|no (disponible|reportado)|nao (informado|disponivel)|sem informacao|غير معروف|desconocido|sin datos?|desconhecido|sem dados|غير متوفر)$/;

/** An empty cell, or a word for "not known". "Nil" is not one: it reports zero. */
export function isMissing(cell: Cell): boolean {
  return typeof cell === 'string' && MISSING.test(plainText(cell));
}

/** A header as lower-case words, so that "admin1Name_en" is "admin 1 name en". */
export function headerWords(header: string): string {
  return (
    foldText(header.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/\bn°/i, 'no '))
      .match(/\p{L}+|\p{N}+|%/gu)
      ?.join(' ') ?? ''
  );
}
