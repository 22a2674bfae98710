import type { VerifiedMinutes } from 'ostraka';
import { render } from 'preact';
import { FactList } from '../ui/Facts.tsx';
import { minutesWords as words } from '../words/minutes.ts';
import { Proceedings } from './Proceedings.tsx';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** The minutes as one HTML file without scripts. The browser serialises it, so text stays text. */
export function readableMinutes(minutes: VerifiedMinutes, names: string[]): Blob {
  const { network, room } = minutes;
  const main = document.createElement('main');
  render(
    <>
      <p class="masthead">{words.panel.title}</p>
      <h1 dir="auto">{room.title}</h1>
      <Proceedings minutes={minutes} names={names} />
      <section class="minute">
        <p>{words.copy}</p>
        <FactList
          facts={[
            [words.origin.poll, room.id],
            [words.origin.network, network],
          ]}
        />
      </section>
    </>,
    main,
  );
  for (const control of main.querySelectorAll('.field')) control.remove();
  for (const folded of main.querySelectorAll('details')) folded.open = true;
  const title = Object.assign(document.createElement('title'), { textContent: room.title });
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const html = `<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${title.outerHTML}
<style>${rules.join('\n')}</style>
${main.outerHTML}
`;
  render(null, main);
  return new Blob([html], { type: 'text/html' });
}
