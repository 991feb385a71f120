/** Control characters in a user's text would be commands to the terminal. */
export function plainText(text: string): string {
  return text.replaceAll(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** A message for the user, on standard error. */
export function tell(message: string): void {
  process.stderr.write(`${plainText(message)}\n`);
}

/** A result, on standard output. Null is an export that went to a file. */
export function print(text: string | null): void {
  if (text !== null) process.stdout.write(process.stdout.isTTY ? plainText(text) : text);
}

/** The first column to the left and the others to the right. */
export function textTable({ headers, rows }: { headers: string[]; rows: string[][] }): string {
  const widths = headers.map((header, column) =>
    Math.max(header.length, ...rows.map((row) => row[column].length)),
  );
  const line = (cells: string[]) =>
    cells
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column])))
      .join('  ');
  return `${[headers, ...rows].map(line).join('\n')}\n`;
}
