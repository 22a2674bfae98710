/** No English is left on an organiser's or a meeting's pages. `tsc` finds a missing phrase, and these one that is not translated. */
import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseSync } from 'vite';
import { expect, test } from 'vitest';
import { catalogueOf, ENGLISH, phrasesOf } from './support/phrases.ts';

const SOURCES = fileURLToPath(new URL('../web/app/src/', import.meta.url));
const SHOWN = /^(aria-label|label|title|hint|name|question|yes|no|refused|unconfirmed|context|summary)$/;
/** Spelt alike in English and another of the languages. */
const ALIKE = /^(QR|Name|Quorum|Options|Description|Contact|Motion)$/;

/** Every text in the files, with the syntax that holds it. */
function textsIn(pattern: string): { file: string; text: string; type: string; attribute?: string }[] {
  const files = globSync(pattern, { cwd: SOURCES });
  expect(files).not.toEqual([]);
  return files.flatMap((file) => {
    const within = (node, parent?) => {
      if (typeof node !== 'object' || !node) return [];
      // The name of a `Fit` is for the style sheet.
      if (node.type === 'JSXOpeningElement' && node.name.name === 'Fit') return [];
      // A refusal with a reason has its English beside it.
      if (node.callee?.name === 'refusal' && node.arguments.length === 3) return [];
      const text = node.type === 'TemplateElement' ? node.value.cooked : node.value;
      if (typeof text !== 'string') return Object.values(node).flatMap((child) => within(child, node));
      return { file, text: text.trim(), type: node.type, attribute: parent.name?.name };
    };
    return within(parseSync(file, readFileSync(SOURCES + file, 'utf8')).program);
  });
}

test('an organiser’s and a meeting’s pages take all their words from the catalogues', () => {
  const own = textsIn(
    '{Home.tsx,SampleOffer.tsx,{organiser,official,chair,meeting,member,projector,draw,ui}/*.tsx}',
  ).filter(({ text, type, attribute }) =>
    type === 'JSXText' || SHOWN.test(attribute ?? '') ? /\p{L}/u.test(text) : /^[A-Z][a-z]+ \w/.test(text),
  );
  expect(own.map(({ text }) => text).sort()).toEqual(['npm start', 'ostraka invite']);
});

test.each(['de', 'fr', 'es'])('the organiser’s catalogue in %s has no English', async (language) => {
  const english = new Map(phrasesOf(await catalogueOf('en')));
  const copied = phrasesOf(await catalogueOf(language)).filter(
    ([path, phrase]) => phrase === english.get(path) && !ALIKE.test(`${phrase}`),
  );
  expect(copied).toEqual([]);
  const texts = textsIn(`words/organiser/${language}/*.ts`).filter(
    ({ text }) => !english.has(`pollWords.purposes.${text}`),
  );
  expect(texts.filter(({ text }) => text.includes(' ') && ENGLISH.test(text))).toEqual([]);
});

test.each(['de', 'fr', 'es'])('the catalogue of meetings in %s has no English', async (language) => {
  const phrasesIn = async (code: string) =>
    phrasesOf({ ...(await import(`../web/app/src/words/meeting/${code}.ts`)) });
  const english = new Map(await phrasesIn('en'));
  const copied = (await phrasesIn(language)).filter(
    ([path, phrase]) => phrase === english.get(path) && !ALIKE.test(`${phrase}`),
  );
  expect(copied).toEqual([]);
  const texts = textsIn(`words/meeting/${language}/*.ts`);
  expect(texts.filter(({ text }) => text.includes(' ') && ENGLISH.test(text))).toEqual([]);
});

test('a page that is loaded without the organiser’s catalogues imports none of them', () => {
  const targets = (file: string, pattern: RegExp) =>
    [...readFileSync(SOURCES + file, 'utf8').matchAll(pattern)].map(([, name]) =>
      posix.join(posix.dirname(file), name),
    );
  const LAZY = /\b(?:lazy|lazyWithCounts|lazyForMeetings)\(\s*async \(\) => \(await import\('([^']+)'/g;
  const reached = new Set(globSync('**/*.{ts,tsx}', { cwd: SOURCES }).flatMap((file) => targets(file, LAZY)));
  expect(reached).toContain('member/MeetingPage.tsx');
  expect(reached).toContain('member/RoomMemberPage.tsx');
  const importers = [];
  for (const file of reached)
    for (const imported of targets(file, /^(?:import|export)(?! type)[^;]*?from '(\.[^']+)'/gm)) {
      if (imported === 'words/organiser/index.ts') importers.push(file);
      reached.add(imported);
    }
  expect(importers).toEqual([]);
});
