import type { Messages } from '../load.ts';

export const projectorWords: Messages['projectorWords'] = {
  join: {
    name: 'Code QR du lien public',
    caption: 'Scannez pour participer ou suivre',
    ended: 'Scannez pour voir les résultats',
  },
  fullScreen: 'Plein écran',
  member: {
    title: 'Êtes-vous membre ?',
    label: 'Votre lien personnel',
    hint: 'La présidence vous l’a donné. Ouvrez-le, ou collez-le ici. Sans lui, vous pouvez seulement suivre.',
    join: 'Rejoindre la réunion',
    invalid: 'Ce lien ne convient pas à cette réunion',
  },
};
