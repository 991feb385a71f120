import { lexer, walkTokens, type Token } from 'marked';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { CONTENTS, linkTarget, sectionId } from '../src/renderer/help/links.ts';

const root = resolve(import.meta.dirname, '..');
const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));

function tokensOf(file: string, ...types: string[]): any[] {
  const found: Token[] = [];
  walkTokens(lexer(readFileSync(file, 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

test.each(['README.md', ...pages.map((page) => `docs/${page}`)])('every link in %s resolves', (page) => {
  const file = join(root, page);
  const broken = tokensOf(file, 'link', 'image')
    .map(({ href }) => href)
    .filter((href) => {
      if (/^https?:/.test(href)) return false;
      const [path, section] = href.split('#');
      const target = path ? join(dirname(file), path) : file;
      if (!existsSync(target)) return true;
      return section && !tokensOf(target, 'heading').some(({ text }) => sectionId(text) === section);
    });
  expect(broken).toEqual([]);
});

test('the contents list every page', () => {
  const listed = tokensOf(join(root, 'docs', CONTENTS), 'link').map(({ href }) => href);
  expect([CONTENTS, ...listed].sort()).toEqual(pages.toSorted());
});

test('a link leads to a page or a section, or out of the manual', () => {
  expect(linkTarget('calm.md#limits', 'topics.md')).toEqual({ page: 'calm.md', section: 'limits' });
  expect(linkTarget('#tables', 'topics.md')).toEqual({ page: 'topics.md', section: 'tables' });
  expect(linkTarget('https://example.org/calm.md', 'topics.md')).toBeNull();
  expect(linkTarget('../LICENSE', 'topics.md')).toBeNull();
});
