import type { Messages } from '../load.ts';

export const commonWords: Messages['commonWords'] = {
  language: 'Idioma',
  languageFailed: 'No se pudo cargar ese idioma. Recargue la página más tarde e inténtelo de nuevo.',
  provenance: 'Esta página es una traducción automática.',
  cancel: 'Cancelar',
  pasted: {
    notPersonal: 'No es el enlace personal de un miembro.',
    otherMeeting: 'Es de otra reunión o de otra lista de miembros.',
  },
  copy: { busy: 'Copiando…', done: 'Copiado', failed: 'No se pudo copiar' },
  files: { result: 'resultado', record: 'expediente', minutes: 'acta', key: 'clave-de-voto' },
  countdown: { name: 'Tiempo restante', after: 'para votar', over: 'Se acabó el tiempo' },
  steps: { done: 'hecho', now: 'en curso', later: 'pendiente' },
};
