import type { Messages } from '../load.ts';

export const commonWords: Messages['commonWords'] = {
  language: 'Sprache',
  provenance: 'Diese Seite ist maschinell übersetzt.',
  cancel: 'Abbrechen',
  steps: { done: 'erledigt', now: 'läuft', later: 'folgt' },
};
