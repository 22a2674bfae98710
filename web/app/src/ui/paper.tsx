/** Pages for paper and for files. */
import { render, type VNode } from 'preact';
import { locale } from '../words/language.ts';
import { OnPaper } from './useOnPaper.ts';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** Without its controls, and unfolded. */
function still(content: VNode, tag: 'main' | 'div'): HTMLElement {
  const live = document.createElement(tag);
  render(<OnPaper.Provider value={true}>{content}</OnPaper.Provider>, live);
  const copy = live.cloneNode(true) as HTMLElement;
  render(null, live);
  for (const control of copy.querySelectorAll('.field')) control.remove();
  for (const folded of copy.querySelectorAll('details')) folded.open = true;
  return copy;
}

/** Prints this and nothing else. It never shows on the screen. */
export function printSheet(content: VNode, kind: 'slips' | 'minutes'): void {
  document.querySelector('.sheet')?.remove();
  const sheet = Object.assign(still(content, 'div'), { className: `sheet ${kind}` });
  document.body.append(sheet);
  addEventListener('afterprint', () => sheet.remove(), { once: true });
  print();
}

/** One HTML file without scripts. The browser serialises it, so text stays text. */
export function asDocument(name: string, content: VNode): string {
  const title = Object.assign(document.createElement('title'), { textContent: name });
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  return `<!doctype html>
<html lang="${locale}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${title.outerHTML}
<style>${rules.join('\n')}</style>
${still(content, 'main').outerHTML}
`;
}
