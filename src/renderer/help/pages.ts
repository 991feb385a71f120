import { lexer, type MarkedToken, type Tokens } from 'marked';
import { CONTENTS } from './links.ts';

const PAGES = import.meta.glob<string>('../../../docs/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const IMAGES = import.meta.glob<string>('../../../docs/images/*.png', {
  import: 'default',
  eager: true,
});

export const readPage = (page: string) => lexer(PAGES[`../../../docs/${page}`]) as MarkedToken[];

export const imageAddress = (href: string): string => IMAGES[`../../../docs/${href}`];

/** The contents page's groups, each with the link that begins every item of its list. */
export function readContents(): { title: string; links: Tokens.Link[] }[] {
  const groups: ReturnType<typeof readContents> = [];
  for (const token of readPage(CONTENTS)) {
    if (token.type === 'heading' && token.depth === 2) groups.push({ title: token.text, links: [] });
    if (token.type === 'list')
      groups.at(-1)!.links = token.items.map(
        ({ tokens: [line] }) => (line as Tokens.Text).tokens![0] as Tokens.Link,
      );
  }
  return groups;
}
