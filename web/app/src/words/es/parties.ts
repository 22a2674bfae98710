import { figure } from '../../ui/format.ts';
import type { Messages } from '../load.ts';

const readers = (isOne: boolean): string =>
  isOne ? 'quien opera los servidores podría' : 'un tercio de los servidores podrían, juntos,';

export const partyWords: Messages['partyWords'] = {
  title: 'Quién está detrás de esta votación',
  asks: (convener) =>
    convener
      ? `Convoca esta votación una organización que dice llamarse «${convener}».`
      : 'Convoca esta votación una organización que no ha dado su nombre.',
  others: (count) => `${figure(count)} más`,
  runs: (names, mailer) =>
    `Los servidores que guardan los votos los operan ${names}${mailer ? `, y el servicio de correo, ${mailer}` : ''}.`,
  runsSome: (names, mailer, count, place) =>
    `Los servidores que guardan los votos los operan ${names}${mailer ? `, y el servicio de correo, ${mailer}` : ''}, pero ${figure(count)} de los servidores están en ${place} y quizá tengan el mismo operador.`,
  runsAll: (names, hasMailer, place) =>
    `Los servidores que guardan los votos (${names}) están todos en ${place}, así que probablemente los lleva un solo operador${hasMailer ? ', igual que el servicio de correo' : ''}.`,
  sees: {
    mailer: (isOne) =>
      isOne
        ? 'El servicio de correo creó su enlace y no se lo da a la organización, pero ese operador podría votar en su lugar, o ver si ha votado y qué.'
        : 'El servicio de correo creó su enlace y no se lo da a la organización, pero su operador podría votar en su lugar o ver si ha votado y, con un tercio de los servidores, qué.',
    organiser: (isOne) =>
      `La organización creó su enlace, así que podría votar en su lugar o ver si ha votado y, con ${isOne ? 'ese operador' : 'un tercio de los servidores'}, qué.`,
    made: (isOne) =>
      `Este dispositivo creó su clave, así que la organización no puede votar con ella, pero ${readers(isOne)} leer su papeleta, que no lleva nombre.`,
    moved: (isOne) =>
      `Quien tenga una copia de esta clave podría votar en su lugar o ver si ha votado, y ${readers(isOne)} leer su papeleta, que no lleva nombre.`,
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
    'La organización y los servidores eligieron sus propios nombres. Esta página no sabe quiénes son, ni si son las mismas personas.',
    'No comparta su enlace. Solo el dispositivo que emitió un voto puede cambiarlo.',
  ],
  servers: (names) => `Todos los servidores: ${names}.`,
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
