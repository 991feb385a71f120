import { counted, formatNumber } from '../../domain/words.ts';

/** Markup that is safe to place in a page. Only the `markup` template makes it. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Content = string | number | Markup | false | undefined | readonly Content[];

function textOf(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (content === false || content === undefined) return '';
  if (typeof content === 'object') return content.map(textOf).join('');
  return String(content).replaceAll(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which whatever is filled in stays text, unless it is itself markup. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...contents.map(textOf)));
}

/** With these limits a report is about as long for a thousand places as for a hundred. */
const MOST_ROWS = 100;
const MOST_ITEMS = 25;

export function aside(text: Content): Markup {
  return markup`<p class="aside">${text}</p>`;
}

export function staleNote(stale: boolean, subject: string): Markup | false {
  return stale && markup`<p class="warning">The data have changed since this ${subject} was made.</p>`;
}

export function table(headers: string[], rows: (string | number)[][], most = MOST_ROWS): Markup {
  return markup`<table>
<thead><tr>${headers.map((header) => markup`<th scope="col">${header}</th>`)}</tr></thead>
<tbody>${rows.slice(0, most).map((row) => markup`<tr>${row.map((cell) => markup`<td><bdi>${cell}</bdi></td>`)}</tr>\n`)}</tbody>
</table>${rows.length > most && aside(`The first ${most} of ${counted(rows.length, 'row')}. The project holds them all.`)}`;
}

export function list(items: Content[], most = MOST_ITEMS): Markup {
  return markup`<ul>${items.slice(0, most).map((item) => markup`<li>${item}</li>`)}</ul>${
    items.length > most &&
    aside(`The first ${most} of ${formatNumber(items.length)}. The project holds them all.`)
  }`;
}
