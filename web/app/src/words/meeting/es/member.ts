import { figure, listOf, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const memberWords: Messages['memberWords'] = {
  keepOpen: 'Mantenga esta página abierta y la pantalla encendida. Su dispositivo ayuda a contar.',
  you: (member) => `Usted es el miembro ${member + 1}.`,
  privacy: {
    title: 'Quién puede ver su voto',
    points: [
      'Su papeleta no lleva nombre. Se sella en este dispositivo y se mezcla con todas las demás antes del recuento.',
      'Si votan pocas personas, o todas igual, el propio resultado muestra qué votaron.',
      'Quien tenga su enlace podría registrarse y votar en su lugar. Esta página le avisa si otro dispositivo se ha registrado con él.',
      'Todos pueden ver qué números de miembro están presentes. Solo la presidencia tiene los nombres.',
    ],
  },
  early: {
    title: 'Aún no se ha abierto la sesión',
    text: 'Podrá registrar aquí su asistencia cuando la presidencia la abra.',
  },
  door: {
    title: 'Registre su asistencia',
    text: 'Hágalo en el dispositivo con el que va a votar. Hasta entonces no cuenta como presente.',
    enter: 'Registrar mi asistencia',
  },
  markedIn: {
    title: 'La presidencia ha anotado su asistencia',
    text: 'Para votar desde este dispositivo, regístrela también en él.',
  },
  markedOut: {
    title: 'La presidencia ha anotado que usted se ha ido',
    text: 'Si sigue aquí, vuelva a registrar su asistencia.',
  },
  another: {
    title: 'Este dispositivo ya se registró con otro enlace',
    text: 'Si se registra también con este, el enlace público de la reunión llevará aquí. El otro miembro solo puede votar mientras su propia página siga abierta.',
    back: 'Volver al otro enlace',
  },
  checkingIn: {
    title: 'Registrando su asistencia',
    text: 'Avisando a la presidencia…',
    slow: 'Los relés aún no lo han confirmado. Esta página sigue intentándolo. Si nada cambia, compruebe su conexión y avise a la presidencia.',
    refused: 'No se pudo registrar su asistencia',
    unconfirmed: 'No está confirmado',
    advice: 'Avise a la presidencia. Esta página sigue intentándolo.',
  },
  present: {
    title: 'Su asistencia está registrada',
    text: 'Cada punto aparecerá aquí solo.',
    late: 'Esta votación empezó antes de que usted se registrara en este dispositivo. Podrá votar a partir del siguiente punto.',
  },
  proxies: {
    held: (names) => `Usted vota también en nombre de ${listOf(names)}.`,
    weighed: (name, weight) => `${name} (peso ${figure(weight)})`,
    given: (name) => `${name} tiene su representación en esta reunión.`,
    ends: 'Termina si usted registra su asistencia. Si no la otorgó, avise a la presidencia.',
    adding: 'Esta página está preparando su nueva representación. Manténgala abierta.',
  },
  going: {
    label: 'Salir de la reunión',
    question: '¿Salir de la reunión?',
    text: 'Dejará de contar como presente, y tampoco contarán aquellos a quienes representa. Puede volver a registrar su asistencia más tarde.',
    yes: 'Salir',
  },
  late: {
    title: 'Aún no puede votar',
    text: 'Los dispositivos de los demás se conectaron sin el suyo. La presidencia ve que usted espera, y puede volver a conectarlos. Mientras tanto puede observar.',
  },
  seatElsewhere: {
    title: 'Usted vota en otro dispositivo',
    text: 'Su enlace se registró en otro dispositivo o navegador, así que vote allí. Para votar aquí, cierre aquella página y pida a la presidencia que vuelva a conectar los dispositivos. Si no fue usted, avise ya a la presidencia: otra persona tiene su enlace.',
  },
  elsewhere: {
    title: 'Su asistencia consta en otro dispositivo',
    text: 'Solo puede votar desde un dispositivo. Si el otro no es suyo, alguien tiene su enlace: avise a la presidencia.',
    enter: 'Usar este dispositivo',
    spent:
      'Este enlace ha cambiado de dispositivo demasiadas veces. Cierre la otra página y pida a la presidencia que pase lista.',
  },
  displaced: {
    title: 'Esta reunión está abierta en otra pestaña',
    text: 'Esta se ha detenido. Vote en la otra, o siga aquí.',
    resume: 'Usar esta pestaña',
  },
  damaged: {
    title: 'Esta página se ha detenido',
    text: 'Mientras esté detenida, su elección no se emite. Recárguela ahora. Si no basta, abra su enlace en otro navegador y avise a la presidencia.',
  },
  outsider: {
    title: 'Este enlace no está en la lista de la reunión',
    text: 'Si ha recibido un enlace más reciente, use ese. Si este es nuevo, espere un momento y después pregunte a la presidencia.',
  },
  ended: 'Puede cerrar esta página.',
  connecting: 'Conectando su dispositivo',
  ready: { title: 'Su dispositivo está listo', text: 'La próxima moción aparecerá aquí sola.' },
  called: 'La presidencia está pasando lista, y esta página responde por usted.',
  repeated: (item) =>
    `Esto ya se votó, en el punto ${item}. Si usted ha llegado u otros se han ido desde entonces, comparar ambos resultados podría mostrar su voto o el de ellos.`,
  voting: {
    none: 'Aún no ha elegido nada',
    blank: 'Si no elige nada, se emite una papeleta en blanco. Mantenga abierta esta página.',
    saving: 'Guardando su elección…',
    saved: 'Su elección está guardada',
    change: 'Se emite al acabar el tiempo, y hasta entonces puede cambiarla. Mantenga abierta esta página.',
    refused: 'Este cambio no se guardó, así que vale el anterior',
    tooLate: 'Su último cambio llegó tras el cierre y no cuenta.',
  },
  confirming: {
    ask: {
      label: 'Confirmar mi voto ahora',
      question: '¿Hacer definitivo su voto?',
      yes: 'Confirmar',
      text: 'Ya no podrá cambiarlo, y contará aunque su teléfono se bloquee. Si no, su elección se emite al acabar el tiempo.',
    },
    failed: 'Su voto no se confirmó',
    sending: {
      title: 'Entregando su voto…',
      text: 'Está sellado y ya no puede cambiarse. Mantenga abierta esta página hasta que se entregue.',
    },
    held: {
      title: 'Su voto está entregado',
      text: 'Cuenta aunque su teléfono se bloquee. Si puede, mantenga abierta esta página: el recuento necesita más de dos tercios de los dispositivos.',
    },
  },
  counting: {
    title: 'Contando los votos',
    steps: ['Mezclar todas las papeletas', 'Acordar las papeletas', 'Contarlas', 'Confirmar el resultado'],
    again: (route) =>
      `Las papeletas no han llegado, así que todos los dispositivos prueban otra ruta (intento ${route}).`,
    failed: {
      title: 'Las papeletas no llegaron',
      text: 'Fallaron todas las rutas por los relés, o muy pocos dispositivos enviaron papeleta. La presidencia puede repetir la moción.',
    },
  },
  next: 'Mantenga abierta esta página. El siguiente punto aparecerá aquí solo.',
  drawing: 'Sorteando',
  drawn: 'El sorteo está hecho',
  noResult: 'Aún no hay resultado',
  withdrawn: 'La moción se retiró',
  counted: {
    title: 'Su papeleta se ha contado',
    text: 'Este dispositivo la encontró entre las que acordaron los dispositivos de los miembros.',
    blank: 'Su papeleta en blanco se ha contado',
  },
  leftOut: {
    title: 'Su papeleta quedó fuera',
    text: 'No llegó a tiempo a los demás dispositivos y no está en este resultado. Puede pasar si se bloquea la pantalla o se corta la conexión. Avise a la presidencia.',
  },
  unopened: { title: 'Los votos no se abrieron', text: 'No se contó ningún voto sobre este punto.' },
  traced: {
    title: 'Alguien votó dos veces',
    text: (members) =>
      `Este dispositivo vio dos papeletas distintas de ${listOf(members)}. Nadie cuenta más de una vez. Avise a la presidencia.`,
  },
  links: {
    summary: (direct, relayed, others) =>
      `Conexión con ${direct + relayed} de ${plural(others, 'dispositivo')} más: ${direct} en directo, ${relayed} por un relé.`,
    lost: {
      title: 'Hay muy pocos dispositivos conectados',
      text: (reached, needed) =>
        `Un recuento necesita ${needed} dispositivos, y este llega a ${reached}, contándose a sí mismo. Compruebe su conexión. Si se ha ido gente, la presidencia puede repetir la moción.`,
    },
  },
  leave: {
    summary: 'El secreto de su voto',
    label: 'Olvidar mi enlace en este dispositivo',
    question: '¿Salir y olvidar su enlace?',
    text: 'Este dispositivo solo observará, y usted no podrá votar hasta que vuelva a abrir aquí su enlace.',
    yes: 'Salir',
  },
  details: {
    note: 'Las papeletas llevan una firma de anillo y van cifradas con una clave que comparten los dispositivos. Cruzan en un lote una cascada de relés. Un relé no puede leer una conexión que transporta.',
    code: 'Huella de su papeleta sellada',
    carrier: 'Cascada que llevó el lote',
    kinds: { direct: 'directa (WebRTC)', circuit: 'por un relé', none: 'sin conexión' },
  },
};
