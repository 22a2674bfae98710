import type { Messages } from '../load.ts';

export const commonWords: Messages['commonWords'] = {
  language: 'Idioma',
  provenance: 'Esta página es una traducción automática.',
  cancel: 'Cancelar',
  steps: { done: 'hecho', now: 'en curso', later: 'pendiente' },
};
