import type { Messages } from '../load.ts';

export const registerWords: Messages['registerWords'] = {
  invited: {
    context: 'Invitación',
    text: 'Este enlace sirve una vez. Con él, este dispositivo crea su clave de voto, que nadie más recibe. Use el dispositivo y el navegador con los que quiera votar.',
    enrol: 'Crear mi clave',
    busy: 'Inscribiendo su clave…',
    failed: 'Su clave aún no está inscrita',
  },
  used: {
    title: 'Esta invitación ya se ha usado',
    text: 'Si fue usted, vote en aquel dispositivo, o abra la copia de su clave que guardó allí. Si no, o si la clave se ha perdido, pida una nueva invitación a la organización.',
    label: 'El enlace de su clave guardada',
    hint: 'Se queda en este dispositivo.',
    open: 'Usar esta clave',
  },
  key: {
    urge: 'Guarde una copia de su clave',
    summary: 'Guardar o trasladar su clave',
    text: 'Su clave solo está en este navegador, que puede olvidarla. Una copia la recupera, o la lleva a otro dispositivo. Quien tenga la copia puede votar en su lugar. Emita cada voto desde un solo dispositivo.',
    download: 'Descargar mi clave',
    show: 'Mostrar un código para mi otro dispositivo',
    code: 'Código QR de su clave',
    file: (title) =>
      `Su clave de voto para «${title}». Abra este enlace para votar, y no se lo enseñe a nadie:`,
  },
  waiting: {
    title: 'Aún no hay nada que votar',
    text: 'Su enlace está listo. Cada votación o moción aparecerá aquí sola.',
  },
  outsider:
    'Usted no estaba en la lista cuando se creó esta votación. Su enlace o su clave pueden ser posteriores, o haberse sustituido. Pregunte a la organización.',
  polls: 'Todas las votaciones',
  stages: {
    scheduled: 'Aún no abierta',
    open: 'Abierta',
    closing: 'En recuento',
    counting: 'En recuento',
    closed: 'Resultado',
    cancelled: 'Anulada',
  },
  proxies: {
    summary: 'Votar también por otra persona',
    label: 'El enlace personal de esa persona',
    hint: 'Solo si le ha delegado su voto. Cada enlace tiene su papeleta, y esa persona no debe votar también con él.',
    add: 'Añadir su voto',
    invalid: 'Ese enlace no se puede añadir',
    foreign: 'No es un enlace de voto de esta lista de miembros.',
    invitation: 'Eso es una invitación. La persona debe crear su clave y darle la copia.',
    twice: 'Este dispositivo ya tiene ese enlace.',
    full: (most) => `Un dispositivo admite como mucho ${most} delegaciones.`,
    whose: 'De quién es el voto',
    own: 'Mi propio voto',
    other: (number) => `Delegación ${number}`,
    remove: (name) => `Quitar ${name}`,
    states: {
      unused: 'sin emitir',
      sending: 'aún sin registrar',
      recorded: 'registrado',
      elsewhere: 'emitido en otro lugar',
      missed: 'no contado',
      outsider: 'fuera de la lista',
    },
  },
  leave: {
    label: 'Olvidar mi enlace en este dispositivo',
    question: '¿Olvidar su enlace?',
    text: 'El enlace público ya no llevará aquí a sus papeletas, y se quitan las delegaciones. Su propio enlace sigue valiendo.',
    keyStays: 'Su clave sigue en este navegador hasta que borre los datos de este sitio.',
    yes: 'Olvidarlo',
  },
  minutes: {
    why: 'Este dispositivo comprueba el expediente de cada votación contada, y los guarda con un acta legible en un archivo zip.',
    download: 'Comprobar y descargar el acta',
    busy: (done, of) => `Comprobando la votación ${done + 1} de ${of}…`,
  },
};
