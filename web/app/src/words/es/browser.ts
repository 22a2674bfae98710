import type { browserWords as english } from '../en/browser.ts';

export const browserWords: typeof english = {
  tooOld: {
    title: 'Este navegador es demasiado antiguo',
    why: 'Las papeletas se cifran y se comprueban en su propio dispositivo, y este navegador no puede hacerlo.',
    remedy:
      'En un iPhone o un iPad necesita iOS 16.4 o posterior. En otros dispositivos, al menos Safari 16.4, Chrome 110, Edge 110 o Firefox 115.',
  },
  switchedOff: {
    title: 'Este navegador tiene WebAssembly desactivado',
    why: 'Las papeletas se cifran y se comprueban en su propio dispositivo, y para ello hace falta WebAssembly.',
    remedy:
      'El modo de aislamiento de Apple y los ajustes de seguridad más estrictos de otros navegadores lo desactivan. Haga una excepción para este sitio y vuelva a cargar la página.',
  },
  elsewhere: 'También puede abrir el mismo enlace en otro dispositivo.',
};
