import type { browserWords as english } from '../en/browser.ts';

export const browserWords: typeof english = {
  tooOld: {
    title: 'Ce navigateur est trop ancien',
    why: 'Les bulletins sont chiffrés et vérifiés sur votre propre appareil, ce que ce navigateur ne sait pas faire.',
    remedy:
      'Sur un iPhone ou un iPad, il faut iOS 16.4 ou une version plus récente. Ailleurs, il faut au moins Safari 16.4, Chrome 110, Edge 110 ou Firefox 115.',
  },
  switchedOff: {
    title: 'WebAssembly est désactivé dans ce navigateur',
    why: 'Les bulletins sont chiffrés et vérifiés sur votre propre appareil, ce qui demande WebAssembly.',
    remedy:
      'Le mode Isolement d’Apple et les réglages de sécurité les plus stricts des autres navigateurs le désactivent. Faites une exception pour ce site, puis rechargez la page.',
  },
  elsewhere: 'Vous pouvez aussi ouvrir le même lien sur un autre appareil.',
};
