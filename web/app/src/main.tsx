import 'ostraka/polyfills';
import { render } from 'preact';
import { isFramed } from './embed/frame.ts';
import { launchEarly } from './launch.ts';
import { keepPages } from './offline/keep.ts';
import { verifyRoute } from './record/expected.ts';
import { locale } from './words/language.ts';
import { loadMessages } from './words/load.ts';

/** A link's page does so itself, once it has connected. */
function keepUnlessLinked(): void {
  const fragment = location.hash.slice(1);
  if (fragment === '' || verifyRoute(fragment)) keepPages();
}

async function start(main: HTMLElement): Promise<void> {
  launchEarly();
  await loadMessages();
  // Whichever file was framed, since a static host may not forbid it for any.
  const Page = isFramed() ? (await import('./embed/Framed.tsx')).Framed : (await import('./App.tsx')).App;
  document.documentElement.lang = locale;
  main.replaceChildren();
  render(<Page />, main);
  keepUnlessLinked();
  addEventListener('hashchange', keepUnlessLinked);
}

// The class is set by browser-check.ts, which has then said why.
const main = document.querySelector<HTMLElement>('main:not(.unsupported)');
if (main) {
  start(main).catch(() => {
    main.textContent = 'Part of this page did not load. Check your connection, and reload it.';
  });
}
