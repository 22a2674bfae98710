import { listOf, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const memberWords: Messages['memberWords'] = {
  keepOpen:
    'Mantenga esta página abierta y la pantalla encendida durante toda la reunión. Su dispositivo ayuda a contar.',
  you: (member) => `Usted es el miembro ${member + 1}.`,
  privacy: {
    title: 'Quién puede ver su voto',
    points: [
      'Su papeleta no lleva nombre. Se sella en este dispositivo y se mezcla con las demás antes de que los dispositivos de los miembros las cuenten juntos.',
      'Si votan pocas personas, o todas igual, el propio resultado muestra qué votaron.',
      'La presidencia creó su enlace. Quien conserve los enlaces podría asistir y votar en su lugar, o conocer su voto votando con los demás enlaces. Esta página le avisa si otro dispositivo tiene su asiento.',
      'No comparta su enlace. Todos pueden ver qué números de miembro están presentes.',
    ],
  },
  door: {
    title: 'Registre su asistencia',
    text: 'Hágalo en el dispositivo con el que va a votar, y mantenga abierta esta página. Hasta entonces no cuenta como presente.',
    enter: 'Registrar mi asistencia',
  },
  another: {
    title: 'Este dispositivo ya se registró con otro enlace',
    text: 'Si se registra también con este, el enlace público de la reunión llevará aquí. El otro miembro solo conserva su asiento mientras su propia página siga abierta.',
    back: 'Volver al otro enlace',
  },
  checkingIn: {
    title: 'Registrando su asistencia',
    text: 'Avisando a la presidencia de que está aquí…',
    slow: 'Los relés aún no lo han confirmado. Esta página sigue intentándolo. Si nada cambia, compruebe su conexión y avise a la presidencia.',
    refused: 'No se pudo registrar su asistencia',
    advice: 'Avise a la presidencia. Esta página sigue intentándolo.',
  },
  present: {
    title: 'Su asistencia está registrada',
    text: 'La presidencia asignará los asientos cuando estén todos.',
    count: (present, least) =>
      `${plural(present, 'miembro presente', 'miembros presentes')}.${present < least ? ` Hacen falta al menos ${least}.` : ''}`,
  },
  late: {
    title: 'Está esperando un asiento',
    text: 'Los asientos se asignaron sin usted. Podrá votar tras la próxima asignación, y la presidencia ve que espera. Mientras tanto puede observar.',
  },
  seatElsewhere: {
    title: 'Su asiento está en otro dispositivo',
    text: 'Vote allí. Para votar aquí, cierre aquella página y pida a la presidencia que reasigne los asientos. Si no fue usted, avise ya a la presidencia: otra persona tiene su enlace.',
  },
  elsewhere: {
    title: 'Su asistencia consta en otro dispositivo',
    text: 'Solo un dispositivo puede tener su asiento. Si el otro no es suyo, alguien tiene su enlace: avise a la presidencia.',
    enter: 'Usar este dispositivo',
    spent:
      'Este enlace ha cambiado de dispositivo demasiadas veces. Cierre la otra página y pida a la presidencia que pase lista.',
  },
  displaced: {
    title: 'Esta reunión está abierta en otra pestaña',
    text: 'Su asiento ha pasado a esa pestaña. Vote allí, o tráigalo de vuelta.',
    resume: 'Usar esta pestaña',
  },
  damaged: {
    title: 'Esta página no puede seguir con su asiento',
    text: 'Mientras esta página esté detenida, su elección no se emite. Recargue la página. Si no basta, abra su enlace en otro navegador y pida a la presidencia que reasigne los asientos.',
  },
  outsider: {
    title: 'Este enlace no está en la lista de la reunión',
    text: 'Compruebe que lo copió entero, o pida el suyo a la presidencia.',
  },
  ended: 'Puede cerrar esta página.',
  seating: { title: 'Tomando asiento' },
  seated: { title: 'Ya tiene asiento', text: 'La próxima moción aparecerá aquí sola.' },
  called: 'La presidencia está pasando lista, y esta página responde por usted.',
  voting: {
    amends: 'Enmienda:',
    none: 'Aún no ha elegido nada',
    blank: 'Si no elige nada, se emite una papeleta en blanco. Mantenga abierta esta página.',
    saving: 'Guardando su elección…',
    saved: 'Su elección está guardada',
    change: 'Se emite al acabar el tiempo, y hasta entonces puede cambiarla. Mantenga abierta esta página.',
    refused: 'Este cambio no se guardó, así que vale el anterior',
    tooLate: 'Su último cambio llegó tras el cierre y no cuenta.',
    regardless: (item) =>
      `Esto ya se votó, en el punto ${item}. Si usted ha llegado u otros se han ido desde entonces, comparar ambos resultados podría mostrar su voto o el de ellos.`,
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
    steps: [
      'Mezclar todas las papeletas',
      'Acordar las papeletas',
      'Abrirlas y contarlas',
      'Firmar el resultado',
    ],
    again: (route) =>
      `Las papeletas no han llegado, así que todos los asientos prueban otra ruta (intento ${route}).`,
    failed: {
      title: 'Las papeletas no llegaron',
      text: 'Fallaron todas las rutas por los relés, o muy pocos asientos enviaron papeleta. La presidencia puede repetir la moción o reasignar los asientos.',
    },
  },
  next: 'Mantenga abierta esta página. El siguiente punto aparecerá aquí solo.',
  drawing: 'Sorteando',
  drawn: 'El sorteo está hecho',
  noResult: 'Aún no hay resultado',
  withdrawn: 'La moción se retiró',
  counted: {
    title: 'Su papeleta se ha contado',
    text: 'Este dispositivo la encontró entre las que acordaron los asientos.',
    blank: 'Su papeleta en blanco se ha contado',
  },
  leftOut: {
    title: 'Su papeleta quedó fuera',
    text: 'No llegó a tiempo a los demás asientos y no está en este resultado. Puede pasar si se bloquea la pantalla o se corta la conexión. Avise a la presidencia.',
  },
  unopened: { title: 'Los votos no se abrieron', text: 'No se contó ningún voto sobre este punto.' },
  traced: {
    title: 'Alguien votó dos veces',
    text: (members) =>
      `Este dispositivo vio dos papeletas distintas de ${listOf(members)}. Un asiento nunca cuenta más de una vez. Avise a la presidencia.`,
  },
  links: {
    summary: (direct, relayed, others) =>
      `Conexión con ${direct + relayed} de los otros ${others} asientos: ${direct} en directo, ${relayed} por un relé.`,
    lost: {
      title: 'Hay muy pocos asientos conectados',
      text: (reached, needed) =>
        `Hacen falta ${needed} asientos, y este dispositivo cuenta ${reached}, con el suyo. Compruebe su conexión. Si se ha ido gente, pida a la presidencia que reasigne los asientos.`,
    },
  },
  leave: {
    summary: 'El secreto de su voto',
    label: 'Olvidar mi enlace en este dispositivo',
    question: '¿Salir y olvidar su enlace?',
    text: 'Este dispositivo solo observará, y faltará su asiento hasta que vuelva a abrir aquí su enlace.',
    yes: 'Salir',
  },
  details: {
    note: 'Las papeletas llevan una firma de anillo y van cifradas con una clave que comparten los asientos. Cruzan en un lote una cascada de relés. Un relé no puede leer una conexión que transporta.',
    code: 'Huella de su papeleta sellada',
    carrier: 'Cascada que llevó el lote',
    kinds: { direct: 'directa (WebRTC)', circuit: 'por un relé', none: 'sin conexión' },
  },
};
