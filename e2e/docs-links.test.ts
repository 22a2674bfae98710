/** Every relative link and #anchor in the manual leads somewhere. It needs no build. */
import { existsSync, globSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Slugger from 'github-slugger';
import { marked } from 'marked';
import { expect, test } from 'vitest';

const ROOT = new URL('..', import.meta.url);
const MANUAL = globSync('docs/**/*.md', { cwd: fileURLToPath(ROOT) }).map((page) =>
  page.replaceAll('\\', '/'),
);

function parse(page: URL, text = readFileSync(page, 'utf8')) {
  const [slugger, anchors, links] = [new Slugger(), [], []];
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === 'heading') anchors.push(slugger.slug(token.tokens.map(({ text }) => text).join('')));
    if (token.type === 'link' || token.type === 'image') links.push(token.href);
    if (token.type === 'html') links.push(...(token.raw.match(/(?<=(?:src|href)=")[^"]+/g) ?? []));
  });
  return { anchors, links };
}

function brokenLinks(path: string, text?: string): string[] {
  const page = new URL(path, ROOT);
  return parse(page, text).links.filter((link) => {
    const target = new URL(link, page);
    if (target.protocol !== 'file:') return false;
    const anchor = decodeURIComponent(target.hash.slice(1));
    return !existsSync(target) || (anchor !== '' && !parse(target).anchors.includes(anchor));
  });
}

test.for(['README.md', 'CHANGELOG.md', ...MANUAL])('the links in %s resolve', (page) => {
  expect(brokenLinks(page)).toEqual([]);
});

test('the index leads to every page', () => {
  const listed = parse(new URL('docs/README.md', ROOT)).links.map((link) => `docs/${link}`);
  expect(MANUAL.filter((page) => !listed.includes(page))).toEqual(['docs/README.md']);
});

test('a missing file, anchor or picture is found, also in a table', () => {
  const text = '[a](docs/README.md#guides) [b](gone.md) <img src="gone.png">\n\n| x |\n|---|\n| [c](#gone) |';
  expect(brokenLinks('README.md', text)).toEqual(['gone.md', 'gone.png', '#gone']);
});
