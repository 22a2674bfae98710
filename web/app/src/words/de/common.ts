import type { Messages } from '../load.ts';

export const commonWords: Messages['commonWords'] = {
  language: 'Sprache',
  languageFailed:
    'Diese Sprache konnte nicht geladen werden. Laden Sie die Seite später neu, und versuchen Sie es noch einmal.',
  provenance: 'Diese Seite ist maschinell übersetzt.',
  cancel: 'Abbrechen',
  pasted: {
    notPersonal: 'Es ist nicht der persönliche Link eines Mitglieds.',
    otherMeeting: 'Er gehört zu einer anderen Versammlung oder Mitgliederliste.',
  },
  copy: { busy: 'Moment …', done: 'Kopiert', failed: 'Nicht kopiert' },
  files: { result: 'ergebnis', record: 'nachweis', minutes: 'protokoll', key: 'schluessel' },
  countdown: { name: 'Restzeit', after: 'zum Abstimmen', over: 'Die Zeit ist um' },
  steps: { done: 'erledigt', now: 'läuft', later: 'folgt' },
};
