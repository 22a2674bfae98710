import type { Messages } from '../load.ts';

export const projectorWords: Messages['projectorWords'] = {
  join: {
    name: 'Código QR del enlace público',
    caption: 'Escanee para participar u observar',
    ended: 'Escanee para ver los resultados',
  },
  fullScreen: 'Pantalla completa',
  member: {
    title: '¿Es usted miembro?',
    label: 'Su enlace personal',
    hint: 'Se lo dio la presidencia. Ábralo, o péguelo aquí. Sin él solo puede observar.',
    join: 'Entrar en la reunión',
    invalid: 'Ese enlace no sirve para esta reunión',
  },
};
