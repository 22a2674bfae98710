import type { browserWords as english } from '../en/browser.ts';

export const browserWords: typeof english = {
  tooOld: {
    title: 'Dieser Browser ist zu alt',
    why: 'Stimmzettel werden auf Ihrem eigenen Gerät verschlüsselt und geprüft. Das kann dieser Browser nicht.',
    remedy:
      'Auf einem iPhone oder iPad brauchen Sie iOS 16.4 oder neuer, sonst mindestens Safari 16.4, Chrome 110, Edge 110 oder Firefox 115.',
  },
  switchedOff: {
    title: 'In diesem Browser ist WebAssembly ausgeschaltet',
    why: 'Stimmzettel werden auf Ihrem eigenen Gerät verschlüsselt und geprüft. Dazu ist WebAssembly nötig.',
    remedy:
      'Apples Blockierungsmodus und die strengsten Sicherheitseinstellungen anderer Browser schalten es aus. Machen Sie für diese Website eine Ausnahme, und laden Sie die Seite neu.',
  },
  elsewhere: 'Sie können denselben Link auch auf einem anderen Gerät öffnen.',
};
