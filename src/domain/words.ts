const wholeNumbers = new Intl.NumberFormat('en-GB', { maximumFractionDigits: 0 });
const smallNumbers = new Intl.NumberFormat('en-GB', { maximumSignificantDigits: 3 });

/** As in 12,345 or 0.456, whatever the machine's language. */
export function formatNumber(value: number): string {
  return (Math.abs(value) >= 100 ? wholeNumbers : smallNumbers).format(value);
}

/** As in "1 place" or "1,200 rows". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${wholeNumbers.format(count)} ${count === 1 ? singular : plural}`;
}

/** As in "A, B and C", or "A, B and 4 more". */
export function listed(items: readonly string[], most = 5): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** A ratio in words, to be followed by what it is compared with: "12% more than", "about the same as". */
export function describeChange(ratio: number): string {
  const percent = Math.round(100 * Math.abs(ratio - 1));
  if (percent < 3) return 'about the same as';
  if (ratio >= 2) return `${formatNumber(Math.round(10 * ratio) / 10)} times as much as`;
  return `${percent}% ${ratio > 1 ? 'more' : 'less'} than`;
}

/** The order of names in lists, in which Ward 2 comes before Ward 10. */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;

/** A share, as in 12%. */
export function formatPercent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** A change, as in +12 or -0.5. */
export function formatSigned(change: number): string {
  return `${change > 0 ? '+' : ''}${formatNumber(change)}`;
}
