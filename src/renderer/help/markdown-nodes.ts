import type { MarkedToken, Token, Tokens } from 'marked';
import { h, type VNodeChild } from 'vue';
import { linkTarget, sectionId, type ManualPlace } from './links.ts';
import { imageAddress, readPage } from './pages.ts';

/** A page as Vue nodes. Nothing is parsed as HTML, and a link out of the manual is only text. */
export function markdownNodes(page: string, go: (place: ManualPlace) => void): VNodeChild[] {
  const nodes = (tokens: Token[]) => (tokens as MarkedToken[]).map(node);
  const row = (tag: 'th' | 'td', cells: Tokens.TableCell[]) =>
    h(
      'tr',
      cells.map(({ tokens }) => h(tokens.length > 0 ? tag : 'td', nodes(tokens))),
    );

  function link({ href, tokens }: Tokens.Link): VNodeChild {
    const target = linkTarget(href, page);
    if (!target) return h('span', { title: href }, nodes(tokens));
    const onClick = (event: Event) => {
      event.preventDefault();
      go(target);
    };
    return h('a', { href, onClick }, nodes(tokens));
  }

  function node(token: MarkedToken): VNodeChild {
    switch (token.type) {
      case 'heading':
        return h(
          `h${token.depth}`,
          { 'data-section': sectionId(token.text), tabindex: -1 },
          nodes(token.tokens),
        );
      case 'paragraph':
        return h('p', nodes(token.tokens));
      case 'blockquote':
      case 'strong':
      case 'em':
        return h(token.type, nodes(token.tokens));
      case 'list':
        return h(
          token.ordered ? 'ol' : 'ul',
          token.items.map(({ tokens }) => h('li', nodes(tokens))),
        );
      case 'table':
        return h('table', { class: 'plain-table' }, [
          h('thead', row('th', token.header)),
          h(
            'tbody',
            token.rows.map((cells) => row('td', cells)),
          ),
        ]);
      case 'code':
        return h('pre', h('code', token.text));
      case 'codespan':
        return h('code', token.text);
      case 'link':
        return link(token);
      case 'image':
        return h('img', { src: imageAddress(token.href), alt: token.text });
      case 'text':
        return token.tokens ? nodes(token.tokens) : token.text;
      case 'escape':
        return token.text;
      default:
        return token.raw;
    }
  }

  return nodes(readPage(page));
}
