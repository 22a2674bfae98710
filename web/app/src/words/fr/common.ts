import type { Messages } from '../load.ts';

export const commonWords: Messages['commonWords'] = {
  language: 'Langue',
  provenance: 'Cette page est traduite automatiquement.',
  cancel: 'Annuler',
  steps: { done: 'fait', now: 'en cours', later: 'à venir' },
};
