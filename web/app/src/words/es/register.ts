import type { Messages } from '../load.ts';

export const registerWords: Messages['registerWords'] = {
  invited: {
    context: 'Invitación',
    text: 'Este enlace sirve una vez. Con él, este dispositivo crea su clave de voto, que nadie más recibe. Use el dispositivo y el navegador con los que quiera votar.',
    enrol: 'Crear mi clave',
    making: 'Creando su clave…',
    busy: 'Inscribiendo su clave…',
    failed: 'Su clave aún no está inscrita',
  },
  used: {
    title: 'Esta invitación ya se ha usado',
    text: 'Si fue usted, vote en aquel dispositivo, o abra la copia de su clave que guardó allí. Si no, o si la clave se ha perdido, pida una nueva invitación a la organización.',
    label: 'El enlace de su clave guardada',
    hint: 'Se queda en este dispositivo.',
    open: 'Usar esta clave',
    invalid: 'Esa clave no se puede usar',
    other: 'No es la clave que se creó con esta invitación.',
  },
  key: {
    urge: 'Guarde una copia de su clave',
    last: 'Este es el último paso. Su inscripción no termina hasta que tenga una copia.',
    check: 'Compruebe que tiene el archivo, o que ha copiado el enlace en un lugar seguro. Después, termine.',
    saved: 'Ya he guardado mi copia',
    summary: 'Guardar o trasladar su clave',
    text: 'Su clave solo está en este navegador, que puede olvidarla. Una copia la recupera, o la lleva a otro dispositivo. Quien tenga la copia puede votar en su lugar. Emita cada voto desde un solo dispositivo.',
    download: 'Descargar mi clave',
    show: 'Mostrar mi clave como enlace y código QR',
    code: 'Código QR de su clave',
    file: (title) =>
      `Su clave de voto para «${title}». Abra este enlace para votar, y no se lo enseñe a nadie:`,
  },
  waiting: {
    title: 'Aún no hay nada que votar',
    text: 'Cada votación o reunión aparecerá aquí sola.',
    privacy: 'Cada votación dirá quién está detrás y quién podría ver qué.',
    unknown:
      'Solo una votación muestra si este enlace sigue en la lista de la organización. Si ha recibido un enlace más reciente, use ese.',
  },
  newcomer: {
    title: 'Se inscribió después de crearse esta votación',
    text: 'Su clave está inscrita y no hay nada más que hacer. La lista de esta votación ya estaba cerrada, así que no puede participar en ella. Las próximas votaciones aparecerán aquí solas.',
  },
  outsider: {
    title: 'Este enlace no está en la lista de esta votación',
    text: 'Su lista quedó fijada al crearse. Si su enlace es posterior, sirve para las próximas votaciones, que aparecerán aquí solas; para esta quizá aún sirva un enlace suyo anterior. Si ha recibido un enlace más reciente, use ese. Si no, pregunte a la organización.',
    unfixed:
      'Si su enlace es nuevo, la organización no lo ha añadido a esta votación. Sirve para las próximas, que aparecerán aquí solas; para esta quizá aún sirva un enlace suyo anterior. Si ha recibido un enlace más reciente, use ese. Si no, pregunte a la organización.',
  },
  whose: {
    title: 'Este dispositivo ya tiene otro enlace',
    text: 'El enlace que acaba de abrir no es el que usaba este dispositivo. ¿De quién es?',
    take: 'Es mío: usarlo en este dispositivo',
    back: 'Volver al otro enlace',
  },
  stillOpen: (count) => (count === 1 ? 'Otra votación sigue abierta' : 'Otras votaciones siguen abiertas'),
  meetings: {
    title: 'Reuniones',
    stages: { convened: 'Aún no abierta', open: 'En curso', adjourned: 'Terminada' },
  },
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
    next: (name) => `Falta por emitir: ${name}`,
    whose: 'De quién es el voto',
    own: 'Mi propio voto',
    other: (number) => `Representación ${number}`,
    remove: (name) => `Quitar ${name}`,
    states: {
      retired: 'retirado',
      awaited: 'aún no está listo',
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
    text: 'El enlace público ya no llevará aquí a sus papeletas, y se quitan las representaciones. Su propio enlace sigue valiendo.',
    keyStays: 'Su clave sigue en este navegador hasta que borre los datos de este sitio.',
    yes: 'Olvidarlo',
  },
  minutes: {
    why: 'Este dispositivo comprueba el expediente de cada votación contada, y los guarda con un acta legible en un archivo zip.',
    download: 'Comprobar y descargar el acta',
    busy: (done, of) => `Comprobando la votación ${done + 1} de ${of}…`,
  },
};
