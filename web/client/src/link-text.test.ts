import { expect, test } from 'vitest';
import { fragmentOf, unwrapLink } from './link-text.ts';

const FRAGMENT = 'AQE-x_9Zk3';
const LINK = `https://vote.example.org/club/#${FRAGMENT}`;
const filtered = (link: string): string =>
  `https://filter.example.com/?url=${encodeURIComponent(link)}&data=05%7C02&reserved=0`;

test.for([
  ['as it is', LINK],
  ['with its # escaped', LINK.replace('#', '%23')],
  ['with its # escaped twice', LINK.replace('#', '%2523')],
  ['inside a filter’s address', filtered(LINK)],
  ['inside two filters’ addresses', filtered(filtered(LINK))],
  ['escaped, and inside a filter’s address', filtered(LINK.replace('#', '%23'))],
  ['with its fragment left outside', `${filtered('https://vote.example.org/club/')}#${FRAGMENT}`],
  ['broken over lines, in brackets', ` <${LINK.slice(0, 35)}\r\n ${LINK.slice(35)}>.\n`],
  ['in a saved key’s file', `Your voting key for “Branch #4”. Open this link:\r\n\r\n${LINK}\r\n`],
] as const)('a link is found %s', ([, text]) => {
  expect(unwrapLink(text)).toBe(LINK);
  expect(fragmentOf(text)).toBe(FRAGMENT);
});

test('a fragment needs no address', () => {
  for (const text of [FRAGMENT, ` #${FRAGMENT} `, `vote.example.org/%23${FRAGMENT}`])
    expect(fragmentOf(text)).toBe(FRAGMENT);
});

test('a query that holds no address is left alone', () => {
  expect(unwrapLink('https://vote.example.org/?a=b#c')).toBe('https://vote.example.org/?a=b#c');
});
