import { figure } from '../../ui/format.ts';
import type { Messages } from '../load.ts';

const helper = (isOne: boolean): string => (isOne ? 'ese operador' : 'quienes podrían leer las papeletas');

export const partyWords: Messages['partyWords'] = {
  title: 'Quién está detrás de esta votación',
  asks: (convener) =>
    convener
      ? `Convoca esta votación una organización que dice llamarse «${convener}».`
      : 'Convoca esta votación una organización que no ha dado su nombre.',
  relays: {
    title: 'Quién opera los relés',
    quoted: (name) => `«${name}»`,
    share: (name, relays) => `${name} (${figure(relays)} relés)`,
    others: (count) => `${figure(count)} más`,
    all: (names) => `Todos los operadores de los relés: ${names}.`,
    one: (name, relays) =>
      `Un solo operador, ${name}, lleva los ${figure(relays)} relés, los servidores que guardan los votos.`,
    many: (names, relays) =>
      `Los ${figure(relays)} relés, los servidores que guardan los votos, los operan ${names}.`,
    allAt: (place) => `Están todos en ${place}, así que probablemente los lleva un solo operador.`,
    someAt: (count, place) =>
      `De los relés, ${figure(count)} están en ${place} y quizá tengan el mismo operador.`,
    independent: (count) => `A juzgar por sus nombres, son ${figure(count)} operadores independientes.`,
    collude: (count) =>
      `Al menos ${figure(count)} de ellos tendrían que confabularse para leer una papeleta.`,
    enough: (names, isOne) =>
      `${names} ${isOne ? 'lleva' : 'llevan cada uno'} los suficientes para actuar por su cuenta.`,
    could: (isOne) =>
      `${isOne ? 'Ese operador' : 'Cada uno de esos operadores'} podría leer todas las papeletas, en cualquier momento y sin que se note, o dejar papeletas fuera del recuento. Las papeletas no llevan nombre, pero el momento del envío podría mostrar de qué dirección de internet vino cada una.`,
    former: (names, isOne) =>
      `${names} ${isOne ? 'llevó' : 'llevaron cada uno'} relés suficientes para leer papeletas por su cuenta, y aún ${isOne ? 'podría' : 'podrían'} con una copia de los datos de esos relés.`,
    meeting: (isOne) =>
      isOne
        ? 'Con la ayuda de un miembro presente, ese operador podría saber qué votó cada miembro.'
        : 'Con la ayuda de un miembro presente, un solo operador que haga trampa podría saber qué votó un miembro.',
    sealedMeeting:
      'Los relés no pueden leer ningún voto, porque la clave la tienen los dispositivos de los miembros. Un tercio de los presentes, actuando juntos, sí podría.',
    founded: (names) =>
      `Al principio, todos los relés, los servidores que guardan los votos, estaban a cargo de ${names}. Han cambiado desde entonces, y un acta no nombra a los operadores posteriores.`,
  },
  mailer: (name) => `El servicio de correo lo opera ${name}.`,
  mailed: (name, reach) =>
    `El servicio de correo creó su enlace y no se lo da a la organización, pero su operador${name ? `, ${name},` : ''} podría votar en su lugar o ver si ha votado y${
      { alone: ' qué', former: ', con una copia así, qué', helped: `, con ${helper(false)}, qué` }[reach]
    }.`,
  sees: {
    organiser: (isOne) =>
      `La organización creó su enlace, así que podría votar en su lugar o ver si ha votado y, con ${helper(isOne)}, qué.`,
    made: () => 'Este dispositivo creó su clave, así que la organización no puede votar con ella.',
    moved: (isOne) =>
      `Quien tenga una copia de esta clave podría votar en su lugar o ver si ha votado y, con ${helper(isOne)}, qué.`,
  },
  minimum: (minimum) =>
    minimum > 1
      ? `Las papeletas solo se abren si votan al menos ${figure(minimum)}.`
      : 'Las papeletas se abren aunque vote una sola persona.',
  reminders:
    'Los recordatorios solo llegan a quienes no han votado. A la organización no se le dice quiénes son.',
  points: [
    'Su papeleta no lleva nombre y se sella antes de salir de este dispositivo. Cada pregunta se mezcla y se abre por separado, así que sus respuestas no se pueden unir entre sí.',
    'Si votan muy pocas personas, o todas igual, el propio resultado muestra qué votaron.',
    'La organización decide quién está en la lista, y podría incluir miembros o direcciones falsos para conocer su voto. Todo cambio posterior de la lista figura en el resultado.',
    'La organización y los operadores de los relés eligieron sus propios nombres. Esta página no sabe quiénes son, ni si son las mismas personas.',
    'Quien lleva este sitio podría alterar esta página, y ver así lo que usted elige.',
    'No comparta su enlace. Solo el dispositivo que emitió un voto puede cambiarlo.',
  ],
  officials: {
    who: (names, mustAgree) =>
      `Interventores: ${names}. Hace falta el acuerdo de ${mustAgree} para cerrar la votación antes de tiempo, prorrogarla o anularla, y para sustituir o retirar un enlace.`,
    agreed: 'Quién aprobó qué',
  },
  fingerprint: {
    name: 'Huella de esta votación',
    hint: 'En esta votación todos ven las mismas seis palabras en inglés. Si las suyas son otras, avise a la organización y a los demás.',
    loading: 'Cargando…',
    failed: 'No se pudieron cargar. Recargue la página.',
  },
  lost: {
    summary: '¿Ha perdido su enlace?',
    label: 'Su dirección de correo',
    hint: 'Si su enlace llegó por correo, se puede enviar de nuevo, pero solo a la misma dirección.',
    send: 'Enviar mi enlace de nuevo',
    sending: 'Consultando al servicio de correo…',
    sent: 'Si esa dirección está en la lista, su enlace va en camino',
    next: 'Esta página responde igual para cualquier dirección. Si no llega nada, mire en el correo no deseado, y después pregunte a la organización.',
    failed: 'Su petición no está confirmada',
    invalid: 'Eso no es una dirección de correo',
    example: 'Escríbala entera, como nombre@example.org.',
    busy: 'El servicio de correo ha recibido demasiadas peticiones. Inténtelo más tarde.',
    unreachable: 'No se pudo llegar al servicio de correo. Compruebe su conexión e inténtelo de nuevo.',
  },
};
