import { render } from 'preact';
import { locale } from './words/language.ts';
import { loadMessages } from './words/load.ts';

async function start(main: HTMLElement): Promise<void> {
  await loadMessages();
  const { App } = await import('./App.tsx');
  document.documentElement.lang = locale;
  main.replaceChildren();
  render(<App />, main);
}

const main = document.querySelector('main');
if (main) {
  start(main).catch(() => {
    main.textContent = 'Part of this page did not load. Check your connection, and reload it.';
  });
}
