/**
 * Tells a browser that cannot run the pages why. It is built alone, as a classic script in ES2015, and runs
 * before the pages' modules, which such a browser may not even parse. So it must call nothing recent.
 */
import { browserWords as de } from './words/de/browser.ts';
import { browserWords as en } from './words/en/browser.ts';
import { browserWords as es } from './words/es/browser.ts';
import { browserWords as fr } from './words/fr/browser.ts';
import { language } from './words/language.ts';

/** A module with one function, which returns a 128-bit vector. Safari has those from 16.4. */
const USES_SIMD = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

function obstacle(): 'tooOld' | 'switchedOff' | undefined {
  // It came with Chrome 110 and Firefox 115.
  if (!('toSorted' in Array.prototype)) return 'tooOld';
  if (typeof WebAssembly === 'undefined') return 'switchedOff';
  return WebAssembly.validate(new Uint8Array(USES_SIMD)) ? undefined : 'tooOld';
}

const [main, found] = [document.querySelector('main'), obstacle()];
if (main && found) {
  const words = { en, de, fr, es }[language];
  const { title, why, remedy } = words[found];
  const add = (tag: string, text: string): void => {
    main.appendChild(document.createElement(tag)).textContent = text;
  };
  main.className = 'unsupported';
  document.documentElement.lang = language;
  document.title = `${title} – Ostraka`;
  add('h1', title);
  for (const text of [why, remedy, words.elsewhere]) add('p', text);
}
