import type { Messages } from '../load.ts';

export const commonWords: Messages['commonWords'] = {
  language: 'Langue',
  languageFailed: 'Cette langue n’a pas pu être chargée. Rechargez la page plus tard, puis réessayez.',
  provenance: 'Cette page est traduite automatiquement.',
  cancel: 'Annuler',
  pasted: {
    notPersonal: 'Ce n’est pas le lien personnel d’un membre.',
    otherMeeting: 'Il concerne une autre réunion ou une autre liste de membres.',
  },
  copy: { busy: 'Copie…', done: 'Copié', failed: 'Échec de la copie' },
  files: { result: 'resultat', record: 'dossier', minutes: 'proces-verbal', key: 'cle-de-vote' },
  countdown: { name: 'Temps restant', after: 'pour voter', over: 'Le temps est écoulé' },
  steps: { done: 'fait', now: 'en cours', later: 'à venir' },
};
